//! The names of a graph's vertices.

use std::sync::Arc;

use itertools::Either;

use super::Vertex;

/// It is cheap to clone, so that each walk can hold the names that it displays.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::maze) enum Names {
    /// The numbers from this one on.
    From(u32),
    Listed(Arc<NameList>),
}

/// All names in one string. Only their count is shown, or a walk in a large graph would print them all.
#[derive(Default, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("{} names", ends.len())]
pub(crate) struct NameList {
    text: String,
    ends: Vec<usize>,
}

impl NameList {
    pub fn count(&self) -> u32 {
        self.ends.len() as u32
    }

    pub fn name(&self, Vertex(index): Vertex) -> &str {
        let begins = index.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[begins..self.ends[index as usize]]
    }

    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.count()).map(|at| self.name(Vertex(at)))
    }

    pub fn push(&mut self, name: &str) {
        self.text.push_str(name);
        self.ends.push(self.text.len());
    }
}

impl Names {
    /// `None` unless there are `count` names. A run of numbers is held as one, so that graphs
    /// with the same names are equal however they got them.
    pub fn listed(names: impl IntoIterator<Item: AsRef<str>>, count: usize) -> Option<Self> {
        let mut list = NameList::default();
        names.into_iter().take(count + 1).for_each(|name| list.push(name.as_ref()));
        let is_run = |&first: &u32| {
            let mut digits = itoa::Buffer::new();
            list.all().zip(u64::from(first)..).all(|(name, number)| name == digits.format(number))
        };
        let first = list.all().next()?.parse().ok().filter(is_run);
        (list.ends.len() == count)
            .then(|| first.map_or_else(|| Self::Listed(list.into()), Self::From))
    }

    /// A vertex that the list does not have goes by its number.
    pub fn of(&self, vertex: Vertex) -> Either<u64, &str> {
        match self {
            Self::From(first) => Either::Left(u64::from(*first) + u64::from(vertex.0)),
            Self::Listed(list) if vertex.0 < list.count() => Either::Right(list.name(vertex)),
            Self::Listed(_) => Either::Left(vertex.0.into()),
        }
    }

    pub fn find(&self, name: &str) -> Option<Vertex> {
        let index = match self {
            Self::From(first) => name.parse::<u64>().ok()?.checked_sub((*first).into())?,
            Self::Listed(list) => list.all().position(|listed| listed == name)? as u64,
        };
        index.try_into().ok().map(Vertex)
    }
}
