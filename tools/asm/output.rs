//! The emitted bytes, the current address, and the files that OUTPUT opens.

use std::path::PathBuf;

use super::fault::{Fault, Parsed};

pub const LARGEST_OUTPUT: usize = 16 << 20;
const ADDRESS_SPACE: i32 = 0x10000;

#[derive(Default)]
pub struct Output {
    bytes: Vec<u8>,
    address: i32,
    /// Inside DISP: where the bytes are stored, while `address` is where they will run.
    stored_at: Option<i32>,
    /// The open file, and the index in `bytes` at which it starts.
    open_file: Option<(PathBuf, usize)>,
    /// What SIZE asked the file to be padded to.
    padded_size: Option<usize>,
    files: Vec<(PathBuf, Vec<u8>)>,
}

fn check_size(size: usize) -> Parsed<()> {
    if size > LARGEST_OUTPUT {
        return Err(Fault::unsupported(format!("more than {} MB of output", LARGEST_OUTPUT >> 20)));
    }
    Ok(())
}

impl Output {
    pub fn address(&self) -> i32 {
        self.address
    }

    pub fn stored_address(&self) -> i32 {
        self.stored_at.unwrap_or(self.address)
    }

    pub fn is_displaced(&self) -> bool {
        self.stored_at.is_some()
    }

    /// ORG. It moves labels only: no bytes fill the gap.
    pub fn set_address(&mut self, address: i32) {
        self.address = address;
    }

    pub fn displace(&mut self, address: i32) {
        self.stored_at = Some(std::mem::replace(&mut self.address, address));
    }

    pub fn end_displacement(&mut self) -> Parsed<()> {
        self.address = self.stored_at.take().ok_or_else(|| Fault::new("there is no DISP or PHASE to end"))?;
        Ok(())
    }

    /// Moves by a negative `distance`, within 64 KB.
    pub fn step_back(&mut self, distance: i32) {
        for address in [Some(&mut self.address), self.stored_at.as_mut()].into_iter().flatten() {
            *address = address.wrapping_add(distance).rem_euclid(ADDRESS_SPACE);
        }
    }

    /// Gives a warning when the bytes run past the end of memory.
    pub fn emit(&mut self, bytes: &[u8]) -> Parsed<Option<Fault>> {
        check_size(self.bytes.len() + bytes.len())?;
        if bytes.is_empty() {
            self.step_back(0);
            return Ok(None);
        }
        self.bytes.extend_from_slice(bytes);
        let (start, length) = (self.address, bytes.len() as i32);
        self.address += length;
        let overflows = start <= ADDRESS_SPACE && self.address > ADDRESS_SPACE;
        if let Some(stored_at) = &mut self.stored_at {
            *stored_at += length;
            self.address = (self.address - 1) % ADDRESS_SPACE + 1;
        }
        Ok(overflows.then(|| Fault::new("the address runs past $FFFF")))
    }

    pub fn open_file(&mut self, path: PathBuf) -> Parsed<()> {
        let closed = self.close_file();
        self.open_file = Some((path, self.bytes.len()));
        closed
    }

    /// SIZE.
    pub fn pad_file_to(&mut self, size: i32) -> Parsed<()> {
        let size = usize::try_from(size).ok().filter(|&size| size <= LARGEST_OUTPUT);
        let size = size.ok_or_else(|| Fault::unsupported("a file of this size"))?;
        match self.padded_size.replace(size) {
            Some(earlier) if earlier != size => Err(Fault::new(format!("this file's SIZE is {earlier} already"))),
            _ => Ok(()),
        }
    }

    pub fn close_file(&mut self) -> Parsed<()> {
        let Some((path, start)) = self.open_file.take() else { return Ok(()) };
        let length = self.bytes.len() - start;
        let size = self.padded_size.take().unwrap_or(length);
        if size < length {
            return Err(Fault::new(format!("{} is {} bytes over its SIZE", path.display(), length - size)));
        }
        check_size(start + size)?;
        self.bytes.resize(start + size, 0);
        self.files.retain(|(earlier, _)| *earlier != path);
        self.files.push((path, self.bytes[start..].to_vec()));
        Ok(())
    }

    /// All bytes, and the files.
    pub fn finish(self) -> (Vec<u8>, Vec<(PathBuf, Vec<u8>)>) {
        (self.bytes, self.files)
    }
}
