#!/bin/sh
# Starts dauber with the C library that it was built for, whatever this machine has.
# dauber starts its sandbox by running itself again, and /proc/self/exe would be the loader.
case $0 in
  /*) export DAUBER_LAUNCHER="$0" ;;
  *) export DAUBER_LAUNCHER="$PWD/$0" ;;
esac
runtime=${DAUBER_LAUNCHER%/*}/runtime
exec "$runtime/ld-linux-x86-64.so.2" --library-path "$runtime" "$runtime/dauber" "$@"
