//! A worker in a browser as an engine's host.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use gridlog::{Engine, FileInfo, Host, Limits};
use wasm_bindgen::prelude::*;

use crate::disk::{self, Disk};

/// A tab on a phone is given little more than this.
const MEMORY_LIMIT: usize = 512 << 20;

/// The page shows only the end of a flood of output, so no more than this waits for it.
const WAITING_OUTPUT: usize = 1 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds_since_start() -> f64;

    type Date;

    #[wasm_bindgen(static_method_of = Date, js_name = now)]
    fn milliseconds_since_1970() -> f64;

    #[wasm_bindgen(constructor)]
    fn new(milliseconds_since_1970: f64) -> Date;

    #[wasm_bindgen(method, js_name = getTimezoneOffset)]
    fn minutes_behind_utc(this: &Date) -> f64;
}

pub fn now() -> Duration {
    Duration::from_secs_f64(milliseconds_since_start() / 1000.0)
}

pub fn engine(disk: &Disk) -> Engine {
    let host = Browser { disk: disk.clone(), output: VecDeque::new(), temporaries: 0 };
    let mut engine = Engine::with_host(host);
    engine.set_limits(Limits { memory: MEMORY_LIMIT, ..Limits::default() });
    engine.record_watches();
    engine
}

struct Browser {
    disk: Disk,
    output: VecDeque<u8>,
    temporaries: usize,
}

impl Host for Browser {
    fn write_output(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.output.extend(bytes);
        self.output.drain(..self.output.len().saturating_sub(WAITING_OUTPUT));
        Ok(())
    }

    fn take_output(&mut self) -> String {
        String::from_utf8_lossy(&Vec::from(std::mem::take(&mut self.output))).into_owned()
    }

    fn elapsed(&self) -> Duration {
        now()
    }

    fn wall_clock(&self) -> Duration {
        Duration::from_secs_f64(Date::milliseconds_since_1970().max(0.0) / 1000.0)
    }

    fn utc_offset(&self, time: i64) -> i32 {
        (Date::new(time as f64 * 1000.0).minutes_behind_utc() * -60.0) as i32
    }

    fn read_line(&mut self) -> io::Result<String> {
        Err(io::ErrorKind::WouldBlock.into())
    }

    fn is_interactive(&self) -> bool {
        true
    }

    fn file_info(&mut self, path: &Path) -> Option<FileInfo> {
        self.disk.info(path)
    }

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.disk.read(path)
    }

    fn create_file(&mut self, path: &Path, append: bool) -> io::Result<Box<dyn Write + Send>> {
        Ok(Box::new(self.disk.create(path, append)?))
    }

    fn remove_file(&mut self, path: &Path) -> io::Result<()> {
        self.disk.remove(path)
    }

    fn list_directory(&mut self, path: &Path) -> io::Result<Vec<PathBuf>> {
        self.disk.list(path)
    }

    fn canonical(&mut self, path: &Path) -> PathBuf {
        disk::absolute(path)
    }

    fn temporary_path(&mut self, label: &str) -> io::Result<PathBuf> {
        self.temporaries += 1;
        Ok(format!("/{label}_{}.tmp", self.temporaries).into())
    }
}
