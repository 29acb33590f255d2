package dev.aragonite.cli.output;

/** How findings are printed: for people, or as one JSON object a line. */
public enum ReportFormat {
  TEXT,
  JSON
}
