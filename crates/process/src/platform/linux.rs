//! Linux: a process group, watched with `poll` and measured through `/proc`.

#[path = "linux/group.rs"]
mod group;
#[path = "linux/start.rs"]
mod start;

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::time::Duration;

use arrayvec::ArrayVec;
use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::{Pid, PidfdFlags, Resource, Rlimit, pidfd_open, prlimit};

use super::{Activity, CHUNK, Output};
use crate::{Limits, Usage};
use group::Group;
use start::KillOnClose;

/// A running program. Dropping it ends all its processes.
pub(crate) struct Process {
    pid: Pid,
    group: Group,
    _kill_on_close: Option<KillOnClose>,
    /// Becomes readable when the process ends. Kernels before 5.3 have none.
    exit_signal: Option<OwnedFd>,
    stdin: Option<ChildStdin>,
    unsent: Vec<u8>,
    is_all_sent: bool,
    stdout: Option<OwnedFd>,
    stderr: Option<OwnedFd>,
    status: Option<ExitStatus>,
    /// What the first process used, once it has ended.
    reaped: Usage,
    usage: Usage,
}

impl Process {
    pub(crate) fn spawn(command: &mut Command, limits: Limits) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = start::with_stack(command.process_group(0), limits.stack)?;
        let pid = Pid::from_child(&child);
        // This fails only on a system that lacks the feature, or has run out of descriptors.
        let kill_on_close = KillOnClose::new(pid).ok();
        // The kernel stops a spinning process even if it escapes us, and a crash leaves no core.
        let backstop = limits.time.as_secs().saturating_add(5);
        for (resource, most) in [(Resource::Cpu, backstop), (Resource::Core, 0)] {
            let _ =
                prlimit(Some(pid), resource, Rlimit { current: Some(most), maximum: Some(most) });
        }
        let process = Self {
            pid,
            group: Group::new(pid, limits.memory),
            _kill_on_close: kill_on_close,
            exit_signal: pidfd_open(pid, PidfdFlags::empty()).ok(),
            stdin: child.stdin.take(),
            unsent: Vec::new(),
            is_all_sent: false,
            stdout: child.stdout.take().map(OwnedFd::from),
            stderr: child.stderr.take().map(OwnedFd::from),
            status: None,
            reaped: Usage::default(),
            usage: Usage::default(),
        };
        process.stdin.iter().try_for_each(|stdin| rustix::io::ioctl_fionbio(stdin, true))?;
        Ok(process)
    }

    /// Queues input. It never blocks, and is dropped if nobody can read it.
    pub(crate) fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
    }

    /// Ends the input after what is queued.
    pub(crate) fn close_input(&mut self) {
        self.is_all_sent = true;
    }

    fn flush(&mut self) {
        if let Some(stdin) = self.stdin.as_mut().filter(|_| !self.unsent.is_empty()) {
            match stdin.write(&self.unsent) {
                Ok(sent) => drop(self.unsent.drain(..sent)),
                Err(e) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                Err(_) => self.stdin = None,
            }
        }
        if self.is_all_sent && self.unsent.is_empty() {
            self.stdin = None;
        }
    }

    /// Sends the queued input, and waits up to `timeout` for output or for the exit. It reads each
    /// stream once at most.
    pub(crate) fn exchange(&mut self, timeout: Duration, output: &mut Output) -> io::Result<()> {
        self.flush();
        let stdin = self.stdin.as_ref().filter(|_| !self.unsent.is_empty());
        let watched = [
            self.stdout.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN)),
            self.stderr.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN)),
            self.exit_signal.as_ref().map(|signal| (signal.as_fd(), PollFlags::IN)),
            stdin.map(|pipe| (pipe.as_fd(), PollFlags::OUT)),
        ];
        let mut fds: ArrayVec<_, 4> =
            watched.iter().flatten().map(|&(fd, on)| PollFd::from_borrowed_fd(fd, on)).collect();
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        while let Err(error) = poll(&mut fds, Some(&timeout)) {
            if error != Errno::INTR {
                return Err(error.into());
            }
        }
        let mut events = fds.into_iter().map(|fd| !fd.revents().is_empty());
        let ready = watched.map(|fd| fd.is_some() && events.next() == Some(true));
        drop(events);

        if ready[0] {
            read(&mut self.stdout, &mut output.stdout)?;
            output.is_stdout_closed = self.stdout.is_none();
        }
        if ready[1] {
            read(&mut self.stderr, &mut output.stderr)?;
        }
        if ready[2] || self.exit_signal.is_none() {
            self.reap(libc::WNOHANG)?;
        }
        Ok(())
    }

    fn reap(&mut self, flags: i32) -> io::Result<()> {
        if self.status.is_some() {
            return Ok(());
        }
        let Some((status, used)) = wait4(self.pid, flags)? else { return Ok(()) };
        let time = |time: libc::timeval| {
            Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
        };
        // A child inherits its parent's peak, so only a higher one is its own.
        let peak = Some(used.ru_maxrss as u64 * 1024).filter(|&peak| peak > group::own_peak());
        let cpu = time(used.ru_utime) + time(used.ru_stime);
        self.reaped = Usage { cpu, memory: peak.unwrap_or(0) };
        self.usage.raise_to(self.reaped);
        (self.status, self.exit_signal) = (Some(status), None);
        Ok(())
    }

    /// How the first process ended, if it has.
    pub(crate) fn status(&self) -> Option<ExitStatus> {
        self.status
    }

    /// Whether it has ended, and so have all that it started.
    pub(crate) fn is_gone(&mut self) -> bool {
        self.status.is_some() && self.group.is_empty()
    }

    /// Brings [`Process::usage`] up to date.
    pub(crate) fn sample(&mut self) -> Activity {
        let (activity, mut living) = self.group.sample();
        living.cpu += self.reaped.cpu;
        self.usage.raise_to(living);
        activity
    }

    pub(crate) fn usage(&self) -> Usage {
        self.usage
    }

    /// Ends every process, and takes their last measure.
    pub(crate) fn kill(&mut self) -> io::Result<()> {
        if !self.is_gone() {
            self.group.freeze();
            self.sample();
            self.group.kill();
        }
        self.reap(0)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// Reads once, and closes the pipe at its end.
fn read(pipe: &mut Option<OwnedFd>, bytes: &mut Vec<u8>) -> io::Result<()> {
    bytes.reserve(CHUNK);
    if let Some(open) = pipe
        && rustix::io::read(open, spare_capacity(bytes))? == 0
    {
        *pipe = None;
    }
    Ok(())
}

/// Reaps a child that has ended. Neither the standard library nor rustix reports its usage.
#[allow(unsafe_code)]
fn wait4(pid: Pid, flags: i32) -> io::Result<Option<(ExitStatus, libc::rusage)>> {
    let mut status = 0;
    // SAFETY: the structure holds only integers, for which zero is valid.
    let mut used = unsafe { std::mem::zeroed() };
    loop {
        // SAFETY: both pointers are to live values of the types that the call writes.
        match unsafe { libc::wait4(pid.as_raw_pid(), &mut status, flags, &mut used) } {
            0 => return Ok(None),
            1.. => return Ok(Some((ExitStatus::from_raw(status), used))),
            _ if io::Error::last_os_error().kind() == ErrorKind::Interrupted => {}
            _ => return Err(io::Error::last_os_error()),
        }
    }
}

/// Lets whoever reads our stdout see its end, while we go on.
///
/// # Errors
/// If the system refuses.
pub fn close_stdout() -> io::Result<()> {
    Ok(rustix::stdio::dup2_stdout(File::options().write(true).open("/dev/null")?)?)
}
