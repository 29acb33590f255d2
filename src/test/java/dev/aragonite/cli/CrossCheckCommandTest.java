package dev.aragonite.cli;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class CrossCheckCommandTest {
  @Test
  void agreementIsASuccess() {
    assertThat(
        Run.of("crosscheck", "select r_name from region; select nope from region").output(),
        is("2 statements compared\n  both accept: 1\n  both refuse: 1\n"));
  }

  @Test
  void disagreementIsAFinding() throws IOException {
    Run run =
        Run.of(
            "crosscheck",
            "--execute",
            "--format",
            "json",
"""
select r_name from region where not exists (
  select 1 from nation where n_regionkey = r_regionkey and not exists (
    select 1 from supplier where s_nationkey = n_nationkey and s_suppkey > 20 * r_regionkey))
""");
    assertThat(run.status(), is(1));
    assertThat(new ObjectMapper().readTree(run.out()).get("verdict").asText(), is("ROWS_DIFFER"));
  }
}
