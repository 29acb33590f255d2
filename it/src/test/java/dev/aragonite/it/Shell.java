package dev.aragonite.it;

import dev.aragonite.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a command as a user would, from the project's root. */
public final class Shell {
  private static final int TIME_LIMIT_SECONDS = 120;

  private Shell() {}

  public static Run run(String command, Map<String, String> environment)
      throws IOException, InterruptedException {
    Path out = Files.createTempFile("aragonite", ".out");
    Path err = Files.createTempFile("aragonite", ".err");
    try {
      ProcessBuilder builder =
          new ProcessBuilder("bash", "-o", "pipefail", "-c", command)
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder.environment().putAll(environment);
      Process process = builder.start();
      process.getOutputStream().close();
      if (!process.waitFor(TIME_LIMIT_SECONDS, TimeUnit.SECONDS)) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        throw new AssertionError("Still running: " + command);
      }
      return new Run(process.exitValue(), Files.readString(out), Files.readString(err));
    } finally {
      Files.delete(out);
      Files.delete(err);
    }
  }
}
