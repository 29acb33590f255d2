package dev.aragonite.cli.report;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.aragonite.cli.input.MisuseException;
import dev.aragonite.cli.input.Script;
import dev.aragonite.diagnostic.Passwords;
import dev.aragonite.tree.Origin;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/**
 * The errors that a project has accepted for now. An error is known by its file, its name and the
 * text that it points at: not by its line or its message, which change while it stays the same.
 */
public final class Baseline {
  /** Users keep these files, so a release reads every version up to its own. */
  private static final int VERSION = 1;

  private static final int LONGEST_TEXT = 80;
  private static final ObjectMapper JSON = new ObjectMapper();

  private record Entry(String file, String name, String text) {}

  private final Path file;
  private final boolean recording;
  private final Multiset<Entry> entries =
      TreeMultiset.create(
          comparing(Entry::file).thenComparing(Entry::name).thenComparing(Entry::text));

  private Baseline(Path file, boolean recording) {
    this.file = file;
    this.recording = recording;
  }

  /** A baseline that accepts every error, to be {@linkplain #write written} to the file. */
  public static Baseline recording(Path file) {
    if (Files.exists(file)) {
      // Whatever else the file is, it must not be overwritten.
      read(file);
    }
    return new Baseline(file, true);
  }

  public static Baseline read(Path file) {
    JsonNode root;
    try {
      root = JSON.readTree(Script.read(file).text());
    } catch (JsonProcessingException e) {
      int line = e.getLocation() == null ? 1 : e.getLocation().getLineNr();
      throw new MisuseException(file + ":" + line + ": this is not a baseline, which is JSON");
    }
    if (!root.path("version").isInt() || !root.path("errors").isArray()) {
      throw new MisuseException(file + " is not a baseline: it needs \"version\" and \"errors\"");
    } else if (root.get("version").intValue() != VERSION) {
      throw new MisuseException(
          "%s is a baseline of version %s, and this release reads version %s"
              .formatted(file, root.get("version"), VERSION));
    }
    Baseline baseline = new Baseline(file, false);
    for (JsonNode error : root.get("errors")) {
      if (!error.path("file").isTextual()
          || !error.path("name").isTextual()
          || !error.path("text").isTextual()
          || error.path("count").intValue() < 1) {
        throw new MisuseException(
            file + ": this needs a file, a name, a text and a count: " + error);
      }
      baseline.entries.add(
          new Entry(
              error.get("file").asText(), error.get("name").asText(), error.get("text").asText()),
          error.get("count").intValue());
    }
    return baseline;
  }

  /** Whether the error is an old one; each entry accepts only as many as it counts. */
  boolean accepts(Finding error) {
    Entry entry = new Entry(relativeName(error.file()), error.name(), textOf(error));
    return recording ? entries.add(entry) : entries.remove(entry);
  }

  /** How many errors were recorded, or else how many of the file's have not been met. */
  public int size() {
    return entries.size();
  }

  public void write() {
    ObjectNode root = JSON.createObjectNode().put("version", VERSION);
    ArrayNode errors = root.putArray("errors");
    entries.forEachEntry(
        (entry, count) ->
            errors
                .addObject()
                .put("file", entry.file)
                .put("name", entry.name)
                .put("text", entry.text)
                .put("count", count));
    try {
      Path draft = Path.of(file + ".new");
      Files.writeString(draft, root.toPrettyString() + "\n");
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new MisuseException("cannot write " + file + ": " + e);
    }
  }

  /** Names are relative to the baseline, so that it holds from any directory and on any system. */
  private String relativeName(String script) {
    if (script.startsWith("<")) {
      return script;
    }
    return file.toAbsolutePath()
        .normalize()
        .resolve("..")
        .normalize()
        .relativize(Path.of(script).toAbsolutePath().normalize())
        .toString()
        .replace(File.separatorChar, '/');
  }

  /** The start of what the error points at; for one in a view, the view's name. */
  private static String textOf(Finding error) {
    Origin span = error.diagnostic().origin();
    if (span.view() != null) {
      return span.view().name();
    }
    String line = requireNonNullElse(error.statement().script().line(span.line()), "");
    int end =
        span.endLine() == span.line() ? Math.min(span.endColumn(), line.length()) : line.length();
    String text = line.substring(Math.min(span.column() - 1, end), end);
    // A string may be a password.
    String shown =
        Passwords.hide(CharMatcher.whitespace().trimAndCollapseFrom(text, ' '))
            .replaceFirst("'.*", "'");
    return Ascii.truncate(shown, LONGEST_TEXT, "");
  }
}
