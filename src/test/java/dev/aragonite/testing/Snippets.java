package dev.aragonite.testing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Compiles and runs the Java examples of the manual. */
public final class Snippets {
  private Snippets() {}

  /** Runs statements under some imports, and gives what they print. */
  public static String run(String imports, String statements, Path directory) throws Exception {
    String program =
        """
        import java.sql.*;
        %s
        public class Examples {
          public static void run(java.io.PrintStream out) throws Exception {
            %s
          }
        }
        """
            .formatted(imports, statements.replace("System.out", "out"));
    Path source = Files.writeString(directory.resolve("Examples.java"), program);
    String classPath = System.getProperty("java.class.path");
    assertThat(
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()),
        is(0));
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (URLClassLoader loader =
        new URLClassLoader(
            new URL[] {directory.toUri().toURL()}, Snippets.class.getClassLoader())) {
      loader
          .loadClass("Examples")
          .getMethod("run", PrintStream.class)
          .invoke(null, new PrintStream(printed, true, StandardCharsets.UTF_8));
    }
    return printed.toString(StandardCharsets.UTF_8);
  }
}
