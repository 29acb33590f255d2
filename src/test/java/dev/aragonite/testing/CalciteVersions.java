package dev.aragonite.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.aragonite.calcite.compat.CalciteVersion;

/**
 * Skips a test on an older Calcite. It is only for syntax, a function or a type that Calcite lacks
 * there, and for a test that pins what stock Calcite does.
 */
public final class CalciteVersions {
  private CalciteVersions() {}

  public static void since(String version) {
    since(version, true);
  }

  /** For those cases of a parameterized test that need the version. */
  public static void since(String version, boolean applies) {
    assumeTrue(!applies || CalciteVersion.isAtLeast(version), "Needs Calcite " + version);
  }
}
