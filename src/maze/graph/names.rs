//! The names of a graph's vertices.

use std::sync::Arc;

use itertools::Either;

use super::Vertex;

/// It is cheap to clone, so that each walk can hold the names that it displays.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::maze) enum Names {
    /// The numbers from this one on.
    From(u32),
    Listed(Arc<List>),
}

/// All names in one string. Only their count is shown, or a walk in a large graph would print them all.
#[derive(PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{} names", starts.len() - 1)]
pub(in crate::maze) struct List {
    text: String,
    /// Where each name begins, and at last where they all end.
    starts: Vec<usize>,
}

impl List {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.starts.windows(2).map(|at| &self.text[at[0]..at[1]])
    }
}

impl Names {
    /// `None` unless there are `count` names. A run of numbers is held as one, so that graphs
    /// with the same names are equal however they got them.
    pub fn listed(names: impl IntoIterator<Item: AsRef<str>>, count: usize) -> Option<Self> {
        let mut list = List { text: String::new(), starts: Vec::with_capacity(count + 1) };
        list.starts.push(0);
        for name in names.into_iter().take(count + 1) {
            list.text.push_str(name.as_ref());
            list.starts.push(list.text.len());
        }
        let is_run = |&first: &u32| {
            let mut digits = itoa::Buffer::new();
            list.iter().zip(u64::from(first)..).all(|(name, number)| name == digits.format(number))
        };
        let first = list.iter().next()?.parse().ok().filter(is_run);
        (list.starts.len() == count + 1)
            .then(|| first.map_or_else(|| Self::Listed(list.into()), Self::From))
    }

    /// A vertex that the list does not have goes by its number.
    pub fn of(&self, vertex: Vertex) -> Either<u64, &str> {
        match self {
            Self::From(first) => Either::Left(u64::from(*first) + u64::from(vertex.0)),
            Self::Listed(list) => match list.starts.get(vertex.index()..) {
                Some(&[from, to, ..]) => Either::Right(&list.text[from..to]),
                _ => Either::Left(vertex.0.into()),
            },
        }
    }

    pub fn find(&self, name: &str) -> Option<Vertex> {
        let index = match self {
            Self::From(first) => name.parse::<u64>().ok()?.checked_sub((*first).into())?,
            Self::Listed(list) => list.iter().position(|listed| listed == name)? as u64,
        };
        index.try_into().ok().map(Vertex)
    }
}
