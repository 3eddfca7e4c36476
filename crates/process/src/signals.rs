//! Signals that whoever started us has set to be ignored.

/// Whether we were started to outlive our terminal, as by `nohup`. A handler for SIGHUP would undo
/// that.
pub fn is_hangup_ignored() -> bool {
    #[cfg(unix)]
    return is_ignored(libc::SIGHUP);
    #[cfg(not(unix))]
    false
}

/// Stops ignoring SIGCHLD. While it is ignored, the system discards how our children ended.
/// [`Child::start`](crate::Child::start) calls this itself.
#[allow(unsafe_code)]
pub fn keep_exit_statuses() {
    #[cfg(unix)]
    if is_ignored(libc::SIGCHLD) {
        // SAFETY: the default action runs no code of ours.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    }
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zero is valid for every field, and without a new action the call only fills `action`.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
