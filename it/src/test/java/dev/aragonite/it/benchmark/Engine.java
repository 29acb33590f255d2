package dev.aragonite.it.benchmark;

/** The two sides of every benchmark. */
public enum Engine {
  CALCITE,
  ARAGONITE
}
