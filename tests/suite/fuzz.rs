//! Seeded changes to good files, which no reader may panic on.
