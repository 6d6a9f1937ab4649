//! Tables, charts and data files.
