package dev.aragonite.calcite.compat;

import java.util.List;
import org.apache.calcite.avatica.DriverVersion;
import org.apache.calcite.jdbc.CalciteSchema;

/** The version of Calcite on the class path. */
public final class CalciteVersion {
  private static final List<String> SUPPORTED = List.of("1.40", "1.41", "1.42");
  private static final String FOUND = find();

  private CalciteVersion() {}

  /** Each way in calls this first, so that no linkage error comes before it. */
  public static void requireSupported() {
    if (!SUPPORTED.contains(FOUND)) {
      throw new IllegalStateException(
          "Aragonite supports Calcite %s, but the class path has version %s"
              .formatted(String.join(", ", SUPPORTED), FOUND));
    }
  }

  /** Whether the version is this supported one, such as {@code "1.41"}, or a later one. */
  public static boolean isAtLeast(String version) {
    return SUPPORTED.indexOf(FOUND) >= SUPPORTED.indexOf(version);
  }

  /** A host that packs Calcite into its own jar replaces the manifest, but keeps this class. */
  private static String find() {
    try {
      Class<?> holder =
          Class.forName(CalciteSchema.class.getPackageName() + ".CalciteDriverVersion");
      DriverVersion version = (DriverVersion) Reflection.field(holder, "INSTANCE").get();
      return version.majorVersion + "." + version.minorVersion;
    } catch (ClassNotFoundException e) {
      return "unknown";
    }
  }
}
