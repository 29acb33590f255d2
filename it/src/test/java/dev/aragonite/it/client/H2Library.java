package dev.aragonite.it.client;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** An H2 database in files, and a model that puts it behind a {@code jdbc} schema. */
final class H2Library {
  private H2Library() {}

  /** Creates the database in a directory, and returns the URL for Aragonite. */
  static String create(Path directory) throws SQLException, IOException {
    String h2 = "jdbc:h2:" + directory.resolve("library").toString().replace('\\', '/');
    try (Connection connection = DriverManager.getConnection(h2);
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          create table author (id int not null, name varchar(30) not null);
          create table book (author_id int not null, title varchar(40), pages int);
          insert into author values (1, 'Brontë'), (2, 'Melville');
          insert into book values (1, 'Villette', 580), (1, 'Shirley', 570), (2, 'Typee', 330);
          """);
    }
    Path model =
        Files.writeString(
            directory.resolve("model.json"),
            """
            {"version": "1.0", "defaultSchema": "LIBRARY", "schemas": [{
              "name": "LIBRARY", "type": "jdbc", "jdbcUrl": "%s", "jdbcSchema": "PUBLIC"}, {
              "name": "REPORT", "tables": [{"name": "PAGES", "type": "view", "sql": [
                "select name, sum(pages) as pages",
                "from library.author join library.book on id = author_id group by name"]}]}]}
            """
                .formatted(h2));
    return "jdbc:aragonite:model=" + model;
  }
}
