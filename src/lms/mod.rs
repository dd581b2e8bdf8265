//! Course sites: a download comes in, and a sheet of grades goes out.
