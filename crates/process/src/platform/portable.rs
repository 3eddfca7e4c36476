//! Any other system: a thread for each pipe, and the process tree as sysinfo sees it.
//!
//! It is coarser than the Linux code. Usage is only sampled, a process whose parent has gone can
//! be missed, and a program counts as asleep whenever its CPU time stands still.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Activity, CHUNK, Output};
use crate::{Limits, Usage};

/// How long after an exit its last output may still be on its way through the threads.
const LAG: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
enum Stream {
    Stdout,
    Stderr,
}

/// A running program. Dropping it ends all its processes.
pub(crate) struct Process {
    child: Child,
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<(Stream, Vec<u8>)>,
    is_output_over: bool,
    exit: Option<(ExitStatus, Instant)>,
    system: System,
    members: Vec<Pid>,
    usage: Usage,
}

impl Process {
    pub(crate) fn spawn(command: &mut Command, _limits: Limits) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let (input, unsent) = mpsc::channel::<Vec<u8>>();
        let (chunks, output) = mpsc::sync_channel(2);
        if let Some(mut stdin) = child.stdin.take() {
            thread::spawn(move || unsent.iter().try_for_each(|bytes| stdin.write_all(&bytes)));
        }
        forward(Stream::Stdout, child.stdout.take(), chunks.clone());
        forward(Stream::Stderr, child.stderr.take(), chunks);
        Ok(Self {
            members: vec![Pid::from_u32(child.id())],
            child,
            input: Some(input),
            output,
            is_output_over: false,
            exit: None,
            system: System::new(),
            usage: Usage::default(),
        })
    }

    pub(crate) fn send(&mut self, bytes: &[u8]) {
        self.input.take_if(|input| !bytes.is_empty() && input.send(bytes.to_vec()).is_err());
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    pub(crate) fn exchange(&mut self, timeout: Duration, output: &mut Output) -> io::Result<()> {
        match self.output.recv_timeout(timeout) {
            Ok((Stream::Stdout, bytes)) if bytes.is_empty() => output.is_stdout_closed = true,
            Ok((Stream::Stdout, bytes)) => output.stdout = bytes,
            Ok((Stream::Stderr, bytes)) => output.stderr = bytes,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                self.is_output_over = true;
                thread::sleep(timeout.min(Duration::from_micros(200)));
            }
        }
        if self.exit.is_none() {
            self.exit = self.child.try_wait()?.map(|status| (status, Instant::now()));
        }
        Ok(())
    }

    pub(crate) fn status(&self) -> Option<ExitStatus> {
        let (status, when) = self.exit?;
        (self.is_output_over || when.elapsed() > LAG).then_some(status)
    }

    pub(crate) fn is_gone(&mut self) -> bool {
        self.exit.is_some() && self.is_output_over
    }

    pub(crate) fn sample(&mut self) -> Activity {
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let all = self.system.processes();
        self.members.retain(|pid| all.contains_key(pid));
        let (mut seen, mut next) = (Usage::default(), 0);
        while let Some(parent) = self.members.get(next).map(|pid| &all[pid]) {
            seen.cpu += Duration::from_millis(parent.accumulated_cpu_time());
            // A sum would count shared pages more than once.
            seen.memory = seen.memory.max(parent.memory());
            for (pid, process) in all {
                // Windows keeps the id of a dead parent, which a member may have been given since.
                let is_child = process.parent() == Some(parent.pid())
                    && process.start_time() >= parent.start_time();
                if is_child && !self.members.contains(pid) {
                    self.members.push(*pid);
                }
            }
            next += 1;
        }
        let is_busy = seen.cpu > self.usage.cpu;
        self.usage.raise_to(seen);
        if is_busy { Activity::Busy } else { Activity::Asleep }
    }

    pub(crate) fn usage(&self) -> Usage {
        self.usage
    }

    pub(crate) fn kill(&mut self) -> io::Result<()> {
        if !self.is_gone() && !self.members.is_empty() {
            self.sample();
            for member in self.members.drain(..).filter_map(|pid| self.system.process(pid)) {
                member.kill();
            }
        }
        self.child.kill()?;
        self.child.wait().map(drop)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

fn forward(
    stream: Stream,
    pipe: Option<impl Read + Send + 'static>,
    chunks: SyncSender<(Stream, Vec<u8>)>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; CHUNK];
        loop {
            let length = pipe.read(&mut buffer).unwrap_or(0);
            if chunks.send((stream, buffer[..length].to_vec())).is_err() || length == 0 {
                break;
            }
        }
    });
}

/// The standard library cannot close stdout, so here its reader sees the end only when we exit.
///
/// # Errors
/// Never.
pub fn close_stdout() -> io::Result<()> {
    Ok(())
}
