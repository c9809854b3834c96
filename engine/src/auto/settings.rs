//! [`Settings`]: which methods may run, and their seed.

use enumset::EnumSet;

use crate::method::Method;

/// The options of `auto`. By default every method may run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// The methods that may not run.
    pub left_out: EnumSet<Method>,
    /// Every random choice follows from this.
    pub seed: u64,
}

impl Settings {
    /// Whether `method` may run.
    #[inline]
    pub fn allows(self, method: Method) -> bool {
        !self.left_out.contains(method)
    }

    /// Every run begins with a shortest walk and the count of the vertices, whichever methods are left
    /// out. This names a method for such a result: `usual` if it may run, and otherwise one that may.
    pub fn credit(self, usual: Method) -> Method {
        std::iter::once(usual).chain(!self.left_out).find(|&it| self.allows(it)).unwrap_or(usual)
    }
}
