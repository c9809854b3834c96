//! [`Method`]: the ways to an answer, as users name them.

/// A method of `auto`. `docs/algorithms.md` describes each.
#[derive(
    Debug, Default, enumset::EnumSetType, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "each is its name")]
pub enum Method {
    #[default]
    Bounds,
    Reroute,
    Patching,
    Skeleton,
    Exchange,
    Flips,
    Rotations,
    Kernel,
    BranchAndCut,
    Dp,
    Sat,
    Dfs,
}

impl Method {
    /// Its name in specs and answers.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
