//! What a program is given as it starts: its stack, and a tie to our own life.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::process::{Child, Command};
use std::sync::{LazyLock, PoisonError, RwLock};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

/// Starts a program whose stack may grow to `stack` bytes, as far as the system allows, and at
/// least as large as our own could at first.
///
/// The kernel leaves room for the stack when it loads a program, so the limit must be set before.
/// To set it in the child would take a full `fork`, which is slow with a large heap. So we set our
/// own limit, and the child inherits it.
pub(super) fn with_stack(command: &mut Command, stack: u64) -> io::Result<Child> {
    static FIRST: LazyLock<Rlimit> = LazyLock::new(|| getrlimit(Resource::Stack));
    /// The request that our limit now answers. Starts hold it for reading.
    static CURRENT: RwLock<Option<u64>> = RwLock::new(None);

    let current = CURRENT.read().unwrap_or_else(PoisonError::into_inner);
    if *current == Some(stack) {
        return command.spawn();
    }
    drop(current);
    let mut current = CURRENT.write().unwrap_or_else(PoisonError::into_inner);
    // The C library maps this much for each thread, which fails if the machine has less.
    let machine = rustix::system::sysinfo();
    let half_of_memory = machine.totalram as u64 * u64::from(machine.mem_unit) / 2;
    let wanted = stack.min(half_of_memory).min(FIRST.maximum.unwrap_or(u64::MAX));
    let limit = FIRST.current.map(|first| first.max(wanted));
    // Where this is forbidden, most programs still run well with the usual stack.
    let _ = setrlimit(Resource::Stack, Rlimit { current: limit, ..*FIRST });
    *current = Some(stack);
    command.spawn()
}

/// Makes the kernel kill a process group when this is dropped, or when we die in any way.
///
/// It is a pipe that carries nothing. Each end is set to signal the group when the other closes.
pub(super) struct KillOnClose {
    _ends: [OwnedFd; 2],
}

impl KillOnClose {
    #[allow(unsafe_code)]
    pub(super) fn new(group: Pid) -> io::Result<Self> {
        /// Linux's number on every architecture that Rust supports; `libc` lacks it.
        const F_SETSIG: libc::c_int = 10;
        let (reader, writer) = io::pipe()?;
        let ends = [OwnedFd::from(reader), OwnedFd::from(writer)];
        let settings = [
            (libc::F_SETOWN, -group.as_raw_pid()),
            (F_SETSIG, libc::SIGKILL),
            (libc::F_SETFL, libc::O_ASYNC),
        ];
        for end in &ends {
            for (setting, value) in settings {
                // SAFETY: the descriptor is open, and these settings take plain integers.
                if unsafe { libc::fcntl(end.as_raw_fd(), setting, value) } < 0 {
                    return Err(io::Error::last_os_error());
                }
            }
        }
        Ok(Self { _ends: ends })
    }
}
