package dev.aragonite.cli.input;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the scripts of a directory. */
public final class SqlFiles {
  private static final Pattern NUMBER = Pattern.compile("\\d+");
  private static final int MOST_DIGITS = 30;

  private SqlFiles() {}

  /** The file itself, or the {@code .sql} files in and below a directory, in the order of names. */
  public static List<Path> in(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    Map<String, Path> found = new TreeMap<>();
    try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      all.filter(file -> Ascii.toLowerCase(file.toString()).endsWith(".sql"))
          .filter(file -> !Files.isDirectory(file) && !isHidden(path.relativize(file)))
          .forEach(file -> found.put(sortKey(path.relativize(file)), file));
    } catch (IOException | UncheckedIOException e) {
      throw new MisuseException("cannot read " + path + ": " + e.getMessage());
    }
    if (found.isEmpty()) {
      throw new MisuseException("there is no .sql file in " + path);
    }
    return new ArrayList<>(found.values());
  }

  private static boolean isHidden(Path relative) {
    for (Path part : relative) {
      if (part.toString().startsWith(".")) {
        return true;
      }
    }
    return false;
  }

  /** Numbers count by value, so that V2 comes before V10, and V1 before V1.1. */
  private static String sortKey(Path relative) {
    String name =
        Ascii.toLowerCase(relative.toString())
            .replaceFirst("\\.sql$", "")
            .replace("__", "\1")
            .replace(relative.getFileSystem().getSeparator(), "\1");
    return NUMBER
            .matcher(name)
            .replaceAll(digits -> Strings.padStart(digits.group(), MOST_DIGITS, '0'))
        + '\0'
        + relative;
  }
}
