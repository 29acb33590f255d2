package dev.aragonite.it.benchmark;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * One run of the benchmarks, as the results file holds it.
 *
 * @param conditions the mode, machine and JVM
 */
record Results(String conditions, List<Results.Comparison> comparisons) {
  /**
   * What one query costs.
   *
   * @param spread the slowest iteration's time over the quickest's
   */
  record Cost(double milliseconds, double kilobytes, double spread) {}

  record Comparison(String workload, Cost calcite, Cost aragonite) {
    double speedUp() {
      return calcite.milliseconds() / aragonite.milliseconds();
    }
  }

  static Results read(Path file) throws IOException {
    return new ObjectMapper().readValue(file.toFile(), Results.class);
  }

  void write(Path file) throws IOException {
    Files.writeString(
        file, new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(this) + "\n");
  }

  /** A Markdown table. */
  String table() {
    StringBuilder table = new StringBuilder();
    table.append(
        "| Workload | Calcite, ms | Aragonite, ms | Times as fast | Calcite, KB | Aragonite, KB |\n");
    table.append("| --- | ---: | ---: | ---: | ---: | ---: |\n");
    for (Comparison row : comparisons) {
      table.append(
          String.format(
              Locale.ROOT,
              "| %s | %.3f | %.3f | %.1f | %,.0f | %,.0f |\n",
              row.workload(),
              row.calcite().milliseconds(),
              row.aragonite().milliseconds(),
              row.speedUp(),
              row.calcite().kilobytes(),
              row.aragonite().kilobytes()));
    }
    return table.toString();
  }
}
