package dev.aragonite.cli;

import com.google.common.base.Splitter;
import dev.aragonite.cli.input.MisuseException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts the command again with {@code --classpath}'s entries beside Aragonite's own. A child class
 * loader would not do: Calcite and {@code DriverManager} look for classes in their own loader.
 */
final class ExtendedClassPath {
  private static final String LOADER_NAME = "aragonite-with-classpath";

  private ExtendedClassPath() {}

  static boolean isActive() {
    return LOADER_NAME.equals(Main.class.getClassLoader().getName());
  }

  /** Runs {@link Main#main}, which ends the process. */
  static void restart(List<String> entries, List<String> arguments)
      throws IOException, ReflectiveOperationException {
    List<URL> urls = new ArrayList<>();
    addAll(urls, System.getProperty("java.class.path"));
    for (String entry : entries) {
      addAll(urls, entry);
    }
    try (URLClassLoader loader =
        new URLClassLoader(
            LOADER_NAME, urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Thread.currentThread().setContextClassLoader(loader);
      loader
          .loadClass(Main.class.getName())
          .getMethod("main", String[].class)
          .invoke(null, (Object) arguments.toArray(String[]::new));
    }
  }

  /** A directory stands for its classes and for the jars in it; so does Java's {@code lib/*}. */
  private static void addAll(List<URL> urls, String classPath) throws IOException {
    for (String entry : Splitter.on(File.pathSeparator).omitEmptyStrings().split(classPath)) {
      Path path = Path.of(entry.replaceFirst("\\*$", ""));
      if (!Files.exists(path)) {
        throw new MisuseException("--classpath: no such file or directory: " + entry);
      }
      urls.add(path.toUri().toURL());
      if (Files.isDirectory(path)) {
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(path, "*.jar")) {
          for (Path jar : jars) {
            urls.add(jar.toUri().toURL());
          }
        }
      }
    }
  }
}
