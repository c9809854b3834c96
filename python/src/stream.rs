//! [`Stream`]: a Rust iterator as a lazy Python one.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;

use crate::call::{Call, guarded, spawn};
use crate::cases::Case;
use crate::walk::Walk;

/// A thread for each item would cost more than most items. So a thread makes half as many as were
/// taken so far, up to this number.
const MOST_AHEAD: usize = 1024;

#[derive(IntoPyObject)]
pub enum Item {
    Walk(Walk),
    Case(Case),
}

type Items = Box<dyn Iterator<Item = PyResult<Item>> + Send>;

/// A lazy iterator. Like a generator, it is over once it has raised.
#[pyclass(module = "tempter")]
pub struct Stream {
    call: Call,
    /// `None` once it is over.
    items: Option<Arc<Mutex<Items>>>,
    taken: usize,
    /// What the last thread makes. The mutex is never locked: a class must be `Sync`.
    batch: Mutex<Receiver<PyResult<Option<Item>>>>,
}

impl Stream {
    /// `items` must keep to the limits of `call`.
    pub fn new(call: Call, items: impl Iterator<Item = PyResult<Item>> + Send + 'static) -> Self {
        let items = Some(Arc::new(Mutex::new(Box::new(items) as Items)));
        Self { call, items, taken: 0, batch: Mutex::new(mpsc::channel().1) }
    }

    fn take(&mut self, py: Python) -> PyResult<Option<Item>> {
        let batch = self.batch.get_mut().expect("it is never locked");
        while let Some(items) = &self.items {
            if let Some(item) = self.call.receive(py, batch)? {
                return item;
            }
            let (items, (sender, receiver)) = (Arc::clone(items), mpsc::channel());
            *batch = receiver;
            let count = (self.taken / 2).clamp(1, MOST_AHEAD);
            spawn(move || {
                let mut items = items.lock().expect("a panic is caught while it is locked");
                for _ in 0..count {
                    let item = guarded(|| items.next().transpose());
                    let is_last = !matches!(item, Ok(Some(_)));
                    if sender.send(item).is_err() || is_last {
                        break;
                    }
                }
            })?;
        }
        Ok(None)
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Item>> {
        let item = self.take(py);
        match item {
            Ok(Some(_)) => self.taken += 1,
            _ => self.items = None,
        }
        item
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.call.cancel();
    }
}
