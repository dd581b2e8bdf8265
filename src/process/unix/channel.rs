//! Messages, raw bytes and file descriptors over a Unix socket.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, retry_on_intr};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage, SendFlags,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

const LENGTH_BYTES: usize = 4;

pub struct Channel {
    socket: UnixStream,
    unread: Vec<u8>,
    descriptors: Vec<OwnedFd>,
}

impl Channel {
    pub fn new(socket: UnixStream) -> Self {
        Self { socket, unread: Vec::new(), descriptors: Vec::new() }
    }

    pub fn socket(&self) -> &UnixStream {
        &self.socket
    }

    pub fn send(&self, message: &impl Serialize) -> io::Result<()> {
        self.send_with(message, &[])
    }

    /// Sends a message with at most three descriptors.
    pub fn send_with(&self, message: &impl Serialize, descriptors: &[BorrowedFd]) -> io::Result<()> {
        let mut frame = postcard::to_extend(message, vec![0; LENGTH_BYTES]).map_err(io::Error::other)?;
        let length = (frame.len() - LENGTH_BYTES) as u32;
        frame[..LENGTH_BYTES].copy_from_slice(&length.to_le_bytes());

        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !descriptors.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(descriptors));
        }
        let sent = retry_on_intr(|| {
            rustix::net::sendmsg(&self.socket, &[IoSlice::new(&frame)], &mut control, SendFlags::empty())
        })?;
        (&self.socket).write_all(&frame[sent..])
    }

    /// Whether part of a message has already left the socket, where `poll` would not see it.
    pub fn has_unread(&self) -> bool {
        !self.unread.is_empty()
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<T> {
        self.fill(LENGTH_BYTES)?;
        let length = u32::from_le_bytes([self.unread[0], self.unread[1], self.unread[2], self.unread[3]]);
        let end = LENGTH_BYTES + length as usize;
        self.fill(end)?;
        let message = postcard::from_bytes(&self.unread[LENGTH_BYTES..end]).map_err(io::Error::other);
        self.unread.drain(..end);
        message
    }

    /// The descriptors that have arrived so far.
    pub fn take_descriptors(&mut self) -> Vec<OwnedFd> {
        mem::take(&mut self.descriptors)
    }

    /// Copies the next raw bytes, in bounded memory.
    pub fn copy_to(&mut self, out: &mut impl Write, size: u64) -> io::Result<()> {
        let buffered = self.unread.len().min(size as usize);
        let copied = io::copy(&mut self.unread.as_slice().chain(&self.socket).take(size), out)?;
        self.unread.drain(..buffered);
        if copied == size { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }

    fn fill(&mut self, wanted: usize) -> io::Result<()> {
        while self.unread.len() < wanted {
            let mut bytes = [0; 2048];
            let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
            let mut control = RecvAncillaryBuffer::new(&mut space);
            let receive = || {
                rustix::net::recvmsg(&self.socket, &mut [IoSliceMut::new(&mut bytes)], &mut control, RecvFlags::empty())
            };
            let count = retry_on_intr(receive)?.bytes;
            if count == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            self.unread.extend(&bytes[..count]);
            for message in control.drain() {
                let RecvAncillaryMessage::ScmRights(descriptors) = message else { continue };
                for descriptor in descriptors {
                    rustix::io::fcntl_setfd(&descriptor, FdFlags::CLOEXEC)?;
                    self.descriptors.push(descriptor);
                }
            }
        }
        Ok(())
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

/// Waits until something can be read or written, or for a time. An interruption counts as the time passing.
pub fn poll(watched: &mut [rustix::event::PollFd], timeout: std::time::Duration) -> io::Result<()> {
    let timeout = timeout.try_into().ok();
    match rustix::event::poll(watched, timeout.as_ref()) {
        Ok(_) | Err(rustix::io::Errno::INTR) => Ok(()),
        Err(error) => Err(error.into()),
    }
}
