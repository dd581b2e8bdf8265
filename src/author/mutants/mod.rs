//! Would the cases catch a bug?
