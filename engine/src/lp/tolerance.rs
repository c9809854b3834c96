//! Every tolerance and limit of the simplex method. They decide its speed alone: a bound is exact
//! whatever they are.

/// A variable this far outside its bounds counts as within them.
pub const PRIMAL_TOLERANCE: f64 = 1e-6;
/// The slack in a reduced cost that the ratio test may use to find a larger pivot.
pub const DUAL_TOLERANCE: f64 = 1e-9;
/// A variable whose reduced cost is below this stays at the bound where it is.
pub const INDIFFERENCE: f64 = 20.0 * DUAL_TOLERANCE;
/// A smaller entry of a vector is rounding error.
pub const DROP_TOLERANCE: f64 = 1e-11;
/// A smaller entry of a factor is rounding error.
pub const FACTOR_DROP_TOLERANCE: f64 = 1e-13;

/// The least entry of the tableau to pivot on.
pub const LEAST_PIVOT: f64 = 1e-6;
/// The basis is factored again if its row and its column disagree on a pivot by this share.
pub const PIVOT_DISAGREEMENT: f64 = 1e-7;
/// The rows out of bounds that are compared for one pivot.
pub const PRICED_ROWS: usize = 256;
/// The least steepest-edge weight.
pub const LEAST_WEIGHT: f64 = 1e-3;

/// The least entry of the basis to pivot on.
pub const LEAST_FACTOR_PIVOT: f64 = 1e-8;
/// Such a pivot is at least this share of the largest entry in its column.
pub const PIVOT_THRESHOLD: f64 = 0.1;
/// Markowitz's rule does not tell apart columns with more entries than this.
pub const MOST_COUNTED: usize = 24;
/// The basis is factored again after this many updates for the square root of its rows, which makes
/// the updates about as dear as the factoring,
pub const UPDATES_PER_ROOT: usize = 8;
/// or when they have this many entries for each of the factors',
pub const UPDATE_FILL: usize = 3;
/// and this many more.
pub const SPARE_FILL: usize = 500;

/// How far the duals go along a ray: past any length that a walk can have.
pub const RAY_LENGTH: f64 = 1e8;
