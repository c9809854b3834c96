//! The methods that only find walks. None has a say in a bound or a NO.

pub(crate) mod exchange;
pub(crate) mod first;
pub(crate) mod flips;
pub(crate) mod patching;
mod path;
pub(crate) mod reroute;
pub(crate) mod rotations;
pub(crate) mod skeleton;
