package dev.aragonite.it.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

/** Drives the driver from SQLLine, with H2 behind it. */
class SqlLineIT {
  @TempDir Path directory;

  private record Session(SqlLine.Status status, String output) {}

  private Session run(String script) throws IOException, SQLException {
    Path file = Files.writeString(directory.resolve("script.sql"), script);
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    SqlLine sqlLine = new SqlLine();
    sqlLine.setOutputStream(output);
    sqlLine.setErrorStream(output);
    String[] arguments = {
      "-u",
      H2Library.create(directory),
      "-n",
      "",
      "-p",
      "",
      "--outputformat=csv",
      "--historyFile=" + directory.resolve("history"),
      "--run=" + file
    };
    SqlLine.Status status = sqlLine.begin(arguments, InputStream.nullInputStream(), false);
    return new Session(status, output.toString(UTF_8));
  }

  @Test
  void queriesWritesAndListsTheCatalog() throws IOException, SQLException {
    Session session =
        run(
            """
            insert into book values (2, 'Omoo', 340);
            select * from report.pages where name = 'Melville';
            explain plan for select title from book where pages > 500;
            !tables
            !columns PAGES
            """);
    assertThat(session.output(), session.status(), is(SqlLine.Status.OK));
    assertThat(session.output(), containsString("1 row affected"));
    assertThat(session.output(), containsString("'Melville','670'"));
    assertThat(session.output(), containsString("DatabaseQuery"));
    assertThat(session.output(), containsString("'REPORT','PAGES','VIEW'"));
    assertThat(session.output(), containsString("'REPORT','PAGES','NAME'"));
  }

  @Test
  void showsAnErrorWithItsPlaceAndState() throws IOException, SQLException {
    Session session = run("select titel from book;\n");
    assertThat(session.status(), is(SqlLine.Status.OTHER));
    assertThat(session.output(), containsString("line 1, column 8"));
    assertThat(session.output(), containsString("state=42703"));
  }
}
