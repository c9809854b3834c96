//! [`Item`]: a case on its way from the reader to a thread.

use std::borrow::Cow;

use crate::{Case, GraphCase};

/// A maze travels as it was read. At the judge's sizes, making a [`GraphCase`] of each and moving it
/// about costs a sixth of the whole run.
pub(super) enum Item {
    Maze(Case),
    Graph(Box<GraphCase>),
}

impl Item {
    pub fn case(&self) -> Cow<'_, GraphCase> {
        match self {
            Self::Maze(case) => Cow::Owned(case.clone().into()),
            Self::Graph(case) => Cow::Borrowed(case),
        }
    }
}

impl From<GraphCase> for Item {
    fn from(case: GraphCase) -> Self {
        case.as_case().map_or_else(|| Self::Graph(Box::new(case)), Self::Maze)
    }
}
