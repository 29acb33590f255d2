package dev.aragonite.cli.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.net.PercentEscaper;
import dev.aragonite.cli.output.Terminal;
import dev.aragonite.tree.Origin;
import java.io.File;
import java.util.List;

/** Findings as build systems read them. */
final class BuildFormats {
  private static final PercentEscaper URI_PATH = new PercentEscaper("-._~/", false);

  private BuildFormats() {}

  static String github(Finding finding) {
    Origin span = finding.span();
    // GitHub takes columns only for a span within one line.
    String columns =
        span.line() == span.endLine()
            ? ",col=" + span.column() + ",endColumn=" + span.endColumn()
            : "";
    return "::%s file=%s,line=%s,endLine=%s%s,title=%s::%s\n"
        .formatted(
            finding.severity(),
            commandText(path(finding)).replace(":", "%3A").replace(",", "%2C"),
            span.line(),
            span.endLine(),
            columns,
            finding.name(),
            commandText(finding.text()));
  }

  /** A line break would end the command, and let the text begin another. */
  private static String commandText(String text) {
    return Terminal.printable(text).replace("%", "%25").replace("\n", "%0A");
  }

  static String sarif(List<Finding> findings) {
    ObjectNode log =
        JsonNodeFactory.instance
            .objectNode()
            .put("$schema", "https://json.schemastore.org/sarif-2.1.0.json")
            .put("version", "2.1.0");
    ObjectNode run = log.putArray("runs").addObject().put("columnKind", "utf16CodeUnits");
    ArrayNode rules =
        run.putObject("tool").putObject("driver").put("name", "Aragonite").putArray("rules");
    findings.stream()
        .map(Finding::name)
        .distinct()
        .forEach(name -> rules.addObject().put("id", name));
    ArrayNode results = run.putArray("results");
    for (Finding finding : findings) {
      ObjectNode result =
          results.addObject().put("ruleId", finding.name()).put("level", finding.severity());
      result.putObject("message").put("text", finding.text());
      ObjectNode place = result.putArray("locations").addObject().putObject("physicalLocation");
      File file = new File(finding.file());
      place
          .putObject("artifactLocation")
          .put(
              "uri",
              file.isAbsolute()
                  ? file.toPath().toUri().toString()
                  : URI_PATH.escape(path(finding)));
      Origin span = finding.span();
      place
          .putObject("region")
          .put("startLine", span.line())
          .put("startColumn", span.column())
          .put("endLine", span.endLine())
          .put("endColumn", span.endColumn() + 1);
    }
    return log.toPrettyString() + "\n";
  }

  private static String path(Finding finding) {
    return finding.file().replace(File.separatorChar, '/').replaceFirst("^\\./", "");
  }
}
