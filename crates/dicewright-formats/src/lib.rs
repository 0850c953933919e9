//! Reading and writing files and typed lists.
