package dev.aragonite.it.benchmark;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import org.apache.commons.text.StringEscapeUtils;

/** Draws results as an SVG bar chart: how many times as fast, on a logarithmic axis. */
final class Chart {
  private static final int WIDTH = 760;
  private static final int LEFT = 200;
  private static final int PLOT_WIDTH = 490;
  private static final int TOP = 64;
  private static final int ROW_HEIGHT = 22;

  private final Results results;
  private final int lowestPower;
  private final int highestPower;
  private final StringBuilder svg = new StringBuilder();

  private Chart(Results results) {
    this.results = results;
    DoubleSummaryStatistics powers =
        results.comparisons().stream()
            .mapToDouble(row -> Math.log10(row.speedUp()))
            .summaryStatistics();
    lowestPower = (int) Math.floor(Math.min(0, powers.getMin()));
    highestPower = (int) Math.ceil(Math.max(1, powers.getMax()));
  }

  static String draw(Results results) {
    return new Chart(results).draw();
  }

  private String draw() {
    int bottom = TOP + ROW_HEIGHT * results.comparisons().size();
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12'>",
        WIDTH, bottom + 32);
    add("<rect width='100%%' height='100%%' fill='white'/>");
    add(
        "<text x='16' y='26' font-size='16' font-weight='bold'>Times as fast as stock Calcite</text>");
    text(16, 46, "start", results.conditions());
    for (int power = lowestPower; power <= highestPower; power++) {
      double x = x(Math.pow(10, power));
      add("<path d='M%.1f %d V%d' stroke='%s'/>", x, TOP, bottom, power == 0 ? "#333" : "#ddd");
      text(x, bottom + 16, "middle", BigDecimal.ONE.scaleByPowerOfTen(power).toPlainString() + "×");
    }
    int y = TOP;
    for (Results.Comparison row : results.comparisons()) {
      drawRow(row, y);
      y += ROW_HEIGHT;
    }
    add("</svg>");
    return svg.toString();
  }

  private void drawRow(Results.Comparison row, int y) {
    text(LEFT - 8, y + 15, "end", row.workload());
    double left = Math.min(x(1), x(row.speedUp()));
    double right = Math.max(x(1), x(row.speedUp()));
    add(
        "<rect x='%.1f' y='%d' width='%.1f' height='14' fill='%s'/>",
        left, y + 4, right - left, row.speedUp() < 1 ? "#c0504d" : "#2f7ea8");
    text(right + 6, y + 15, "start", String.format(Locale.ROOT, "%.1f×", row.speedUp()));
  }

  private double x(double ratio) {
    return LEFT + PLOT_WIDTH * (Math.log10(ratio) - lowestPower) / (highestPower - lowestPower);
  }

  private void text(double x, int y, String anchor, String text) {
    add(
        "<text x='%.1f' y='%d' text-anchor='%s'>%s</text>",
        x, y, anchor, StringEscapeUtils.escapeXml10(text));
  }

  private void add(String format, Object... arguments) {
    svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
  }
}
