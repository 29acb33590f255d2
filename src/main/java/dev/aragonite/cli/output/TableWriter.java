package dev.aragonite.cli.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An aligned table. The first rows decide the widths, so a long result is never held whole. */
final class TableWriter implements RowWriter {
  static final int MEASURED_ROWS = 1000;

  /** Characters that a terminal draws two cells wide, and those that it draws on the one before. */
  private static final Pattern WIDE =
      Pattern.compile(
          "[\\p{IsHan}\\p{IsHangul}\\x{3000}-\\x{30FF}\\x{FF01}-\\x{FF60}\\x{1F300}-\\x{1FAFF}]");

  private static final Pattern COMBINING = Pattern.compile("\\p{Mn}");

  private final List<String> header;
  private final Consumer<String> sink;
  private final int[] widths;
  private final boolean[] numeric;
  private final List<List<String>> held = new ArrayList<>();
  private long count;

  TableWriter(List<String> columns, Consumer<String> sink) {
    this.header = columns.stream().map(TableWriter::cell).toList();
    this.sink = sink;
    this.widths = header.stream().mapToInt(TableWriter::width).toArray();
    this.numeric = new boolean[widths.length];
  }

  @Override
  public void write(List<@Nullable Object> row) {
    List<String> cells = row.stream().map(TableWriter::cell).toList();
    if (++count > MEASURED_ROWS) {
      print(cells);
      return;
    }
    for (int i = 0; i < widths.length; i++) {
      widths[i] = Math.max(widths[i], width(cells.get(i)));
      numeric[i] |= row.get(i) instanceof Number;
    }
    held.add(cells);
    if (count == MEASURED_ROWS) {
      printHeld();
    }
  }

  @Override
  public void finish() {
    if (count < MEASURED_ROWS) {
      printHeld();
    }
    sink.accept("(" + Words.count(count, "row") + ")\n");
  }

  private void printHeld() {
    print(header);
    sink.accept(
        Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-", "", "\n")));
    held.forEach(this::print);
    held.clear();
  }

  private void print(List<String> cells) {
    StringJoiner line = new StringJoiner(" | ");
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - width(cells.get(i))));
      line.add(numeric[i] ? padding + cells.get(i) : cells.get(i) + padding);
    }
    sink.accept(line.toString().stripTrailing() + "\n");
  }

  private static String cell(@Nullable Object value) {
    return value == null ? "NULL" : Terminal.printable(Values.text(value)).replace("\n", "\\n");
  }

  private static int width(String text) {
    int characters = text.codePointCount(0, text.length());
    if (text.chars().allMatch(character -> character < 0x300)) {
      return characters;
    }
    return (int)
        (characters
            + WIDE.matcher(text).results().count()
            - COMBINING.matcher(text).results().count());
  }
}
