//! Files that are damaged, ambiguous or far too large.
