//! A program's stdin, and the queue in front of it.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::process::ChildStdin;

pub(super) struct Input {
    pipe: Option<ChildStdin>,
    queue: VecDeque<u8>,
    is_all_sent: bool,
    /// If set, we write only to an empty pipe, and this many bytes at the end of the queue go in a
    /// write of their own.
    held_back: Option<usize>,
    /// The bytes that nobody was there to read.
    dropped: usize,
}

impl Input {
    pub(super) fn new(pipe: Option<ChildStdin>) -> Self {
        Self { pipe, queue: VecDeque::new(), is_all_sent: false, held_back: None, dropped: 0 }
    }

    pub(super) fn never_block(&self) -> io::Result<()> {
        Ok(self.pipe.iter().try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))?)
    }

    pub(super) fn send(&mut self, bytes: &[u8]) {
        match self.pipe {
            Some(_) => self.queue.extend(bytes),
            None => self.dropped += bytes.len(),
        }
    }

    pub(super) fn close(&mut self) {
        self.is_all_sent = true;
    }

    pub(super) fn pace(&mut self) {
        // A pipe of one page is ready for writing only when it is empty.
        let _ = self.pipe.as_ref().map(|pipe| rustix::pipe::fcntl_setpipe_size(pipe, 1));
        self.hold_back(0);
    }

    pub(super) fn hold_back(&mut self, bytes: usize) {
        self.held_back = Some(bytes);
    }

    pub(super) fn unsent(&self) -> usize {
        self.queue.len()
    }

    pub(super) fn unread(&self) -> usize {
        self.dropped + self.queue.len() + self.in_pipe()
    }

    fn in_pipe(&self) -> usize {
        self.pipe.as_ref().and_then(|pipe| rustix::io::ioctl_fionread(pipe).ok()).unwrap_or(0) as _
    }

    /// The pipe, if we have something to do once it is ready.
    pub(super) fn awaited(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().filter(|_| self.is_all_sent || !self.queue.is_empty()).map(AsFd::as_fd)
    }

    /// Writes once at most, and closes the pipe when all is out.
    pub(super) fn flush(&mut self) {
        let must_wait = |input: &Self| input.held_back.is_some() && input.in_pipe() > 0;
        if let Some(mut pipe) = self.pipe.as_ref()
            && !self.queue.is_empty()
            && !must_wait(self)
        {
            let before_held = self.queue.len().saturating_sub(self.held_back.unwrap_or(0));
            let (front, _) = self.queue.as_slices();
            let most = if before_held > 0 { before_held.min(front.len()) } else { front.len() };
            match pipe.write(&front[..most]) {
                Ok(sent) if sent == self.queue.len() => self.queue.clear(),
                Ok(sent) => drop(self.queue.drain(..sent)),
                Err(e) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {}
                Err(_) => self.abandon(),
            }
        }
        if self.is_all_sent && self.queue.is_empty() && !must_wait(self) {
            self.pipe = None;
        }
    }

    /// Closes a pipe that has no reader.
    pub(super) fn abandon(&mut self) {
        (self.dropped, self.queue, self.pipe) = (self.unread(), VecDeque::new(), None);
    }
}
