//! Work on many threads whose outcome does not depend on them.

use crate::input::Result;
use rayon::prelude::*;

/// Maps in parallel, and fails with the first error in order, whichever thread met it.
pub fn each<'a, T: Sync, U: Send>(items: &'a [T], work: impl Fn(&'a T) -> Result<U> + Sync + Send) -> Result<Vec<U>> {
    items.par_iter().with_max_len(1).map(work).collect::<Vec<_>>().into_iter().collect()
}
