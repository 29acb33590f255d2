package dev.aragonite.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.aragonite.cli.Run;
import dev.aragonite.testing.LocalServers;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page of {@code lineage --format html}, in a real browser. */
class LineagePageIT {
  private static final String MARKUP = "</script><img src=x onerror=alert(1)><!--&amp;";
  private static final String SCRIPT =
      """
      update nation set n_comment = (select max(r_name) from region) where n_name > 'B';
      select n_comment as "%s" from nation;
      select c_name from customer;
      """
          .formatted(MARKUP);
  private static final String HELPERS =
      """
      const all = selector => [...document.querySelectorAll(selector)];
      const texts = selector => all(selector).filter(each => each.offsetParent).map(each => each.textContent);
      const click = name => all("button").find(each => each.textContent === name).click();
      """;

  @TempDir Path directory;

  @Test
  void namesStayText() throws IOException {
    assertThat(
        evaluate("[...texts('button').filter(name => name.includes('<')), `${all('img').length}`]"),
        contains(MARKUP, "0"));
  }

  @Test
  void aClickShowsThePathsOfAColumn() throws IOException {
    assertThat(
        evaluate("(click('n_comment'), [...texts('h2'), ...texts('li'), `${all('path').length}`])"),
        contains(
            "tpch.region",
            "tpch.nation",
            "<sql>:2",
            "tpch.nation.n_comment ← tpch.region.r_name (aggregation; <sql>:1)",
            "<sql>:2." + MARKUP + " ← tpch.nation.n_comment (identity; <sql>:2)",
            "2"));
  }

  @Test
  void conditionsAreShownOnRequest() throws IOException {
    assertThat(
        evaluate("(click('n_name'), all('#indirect')[0].click(), texts('button.down'))"),
        is(List.of("n_comment", "(rows)", MARKUP)));
  }

  /** Adds a script to the page that puts the expression's strings in the title, and opens it. */
  private List<String> evaluate(String expression) throws IOException {
    Optional<Path> browser =
        LocalServers.searchPath()
            .map(path -> path.resolve("chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    LocalServers.assumeInstalled(browser.isPresent(), "There is no chromium on the PATH");
    Path page = directory.resolve("page.html");
    Files.writeString(
        page,
        Run.of("lineage", "--format", "html", SCRIPT).output()
            + "<script>%s document.title = encodeURIComponent(JSON.stringify(%s))</script>"
                .formatted(HELPERS, expression));
    List<String> command =
        new ArrayList<>(
            List.of(
                browser.orElseThrow().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + directory.resolve("profile"),
                "--dump-dom",
                page.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      // Chromium does not start as root otherwise.
      command.add("--no-sandbox");
    }
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    String dom = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.onExit().join();
    String title =
        dom.substring(dom.indexOf("<title>") + "<title>".length(), dom.indexOf("</title>"));
    return List.of(new ObjectMapper().readValue(URLDecoder.decode(title, UTF_8), String[].class));
  }
}
