//! Exact search, local search, counting and tilt routes.
