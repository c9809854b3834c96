//! The methods by name, and the options that choose among them.

/// A method, as users name it. It may have several rows in the table of methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(pub &'static str);

pub(super) const BOUNDS: Name = Name("bounds");
pub(super) const REROUTE: Name = Name("reroute");
pub(super) const PATCHING: Name = Name("patching");
pub(super) const SKELETON: Name = Name("skeleton");
pub(super) const EXCHANGE: Name = Name("exchange");
pub(super) const FLIPS: Name = Name("flips");
pub(super) const ROTATIONS: Name = Name("rotations");
pub(super) const KERNEL: Name = Name("kernel");
pub(super) const BRANCH_AND_CUT: Name = Name("branch-and-cut");
pub(super) const DP: Name = Name("dp");
pub(super) const SAT: Name = Name("sat");
pub(super) const DFS: Name = Name("dfs");

impl Name {
    /// Every method.
    pub const ALL: &[Self] = &[
        BOUNDS,
        REROUTE,
        PATCHING,
        SKELETON,
        EXCHANGE,
        FLIPS,
        ROTATIONS,
        KERNEL,
        BRANCH_AND_CUT,
        DP,
        SAT,
        DFS,
    ];

    fn bit(self) -> u32 {
        Self::ALL.iter().position(|&name| name == self).map_or(0, |position| 1 << position)
    }
}

/// The options of `auto`. By default every method may run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    left_out: u32,
    /// Every random choice follows from this.
    pub seed: u64,
}

impl Settings {
    /// Lets a method run, or leaves it out.
    pub fn set(&mut self, method: Name, is_allowed: bool) {
        self.left_out = self.left_out & !method.bit() | if is_allowed { 0 } else { method.bit() };
    }

    /// Whether `method` may run.
    #[inline]
    pub fn allows(self, method: Name) -> bool {
        self.left_out == 0 || self.left_out & method.bit() == 0
    }

    /// Who is named for what every method starts from, a shortest walk and the count of the vertices:
    /// `usual` if it may run, and otherwise one that may.
    pub fn credit(self, usual: Name) -> Name {
        let mut all = std::iter::once(&usual).chain(Name::ALL).copied();
        all.find(|&method| self.allows(method)).unwrap_or(usual)
    }
}
