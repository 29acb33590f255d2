package dev.aragonite.dialect.parser;

import static dev.aragonite.dialect.parser.TokenKind.END_OF_TEXT;
import static dev.aragonite.dialect.parser.TokenKind.FOR;
import static dev.aragonite.dialect.parser.TokenKind.ONLY;
import static dev.aragonite.dialect.parser.TokenKind.PARTITION;
import static dev.aragonite.dialect.parser.TokenKind.SELECT;
import static dev.aragonite.dialect.parser.TokenKind.SEMICOLON;
import static dev.aragonite.dialect.parser.TokenKind.STRING;
import static dev.aragonite.dialect.parser.TokenKind.TABLE;

import dev.aragonite.calcite.syntax.SqlCommand;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParser;
import org.jspecify.annotations.Nullable;

/** The statements that are neither queries nor writes, by their first words. */
public final class Commands {
  /** These change neither columns nor rows. */
  private static final String[] PASSED_OVER =
      """
      ANALYZE,ANALYSE,CHECKPOINT,CLEAR CACHE,CLUSTER,COMMENT ON,DEALLOCATE,DISCARD,GRANT,\
      LISTEN,LOCK,MSCK,NOTIFY,OPTIMIZE,REASSIGN,REFRESH,REINDEX,REPAIR,REVOKE,SECURITY LABEL,\
      SET CONSTRAINTS,SET ROLE,SET SESSION AUTHORIZATION,SET SESSION CHARACTERISTICS,\
      SET TRANSACTION,RESET SESSION AUTHORIZATION,RELEASE,UNCACHE,UNLISTEN,VACUUM,ADD JAR,ADD FILE,\
      ADD ARCHIVE"""
          .split(",", -1);

  private static final int LONGEST_OUTLINE = 1000;

  private Commands() {}

  /** The command that is next, or null if none starts with these words. */
  static @Nullable SqlNode command(Parser p) {
    CommandBuilder b = new CommandBuilder(p, p.token());
    Action action = action(b);
    return action == null ? null : b.build(action);
  }

  /**
   * Reads no more of a statement than what it creates, alters or writes, for one that has a mistake
   * further on. The result has that name and nothing else; null if there is none.
   */
  public static @Nullable SqlCommand outline(String sql, SqlParser.Config config) {
    if (!(config.parserFactory() instanceof Dialect dialect)) {
      return null;
    }
    try {
      return Parser.run(
          sql.substring(0, Math.min(sql.length(), LONGEST_OUTLINE)),
          dialect,
          config.quoting(),
          config.unquotedCasing(),
          config.quotedCasing(),
          p -> {
            CommandBuilder b = new CommandBuilder(p, p.token());
            SqlCommand outline = b.build(outline(b, sql));
            p.skip(sql.length());
            return outline;
          });
    } catch (AnalysisException e) {
      return null;
    }
  }

  /** The text of each CREATE, ALTER and DROP in the body of a block or a function. */
  public static List<String> definitionsIn(String block, SqlParser.Config config) {
    List<String> found = new ArrayList<>();
    if (config.parserFactory() instanceof Dialect dialect) {
      try {
        Parser.run(
            block,
            dialect,
            config.quoting(),
            config.unquotedCasing(),
            config.quotedCasing(),
            p -> definitions(p, true, found));
      } catch (AnalysisException otherLanguage) {
        return List.of();
      }
    }
    return found;
  }

  private static List<String> definitions(Parser p, boolean isBlock, List<String> found) {
    CommandBuilder b = new CommandBuilder(p, p.token());
    for (boolean begins = !isBlock; !p.at(END_OF_TEXT); ) {
      Token start = p.token();
      if (begins && b.accepts("CREATE", "ALTER", "DROP")) {
        p.skipStatement();
        found.add(p.textFrom(start));
      } else if (p.at(STRING)
          && (isBlock
              || (p.kind(1) == SEMICOLON && p.text(p.previous()).equalsIgnoreCase("EXECUTE")))) {
        b.reread(Strings.string(p), body -> definitions(body, false, found));
      } else {
        begins = b.accepts("BEGIN", "THEN", "ELSE", "LOOP") || p.next().kind() == SEMICOLON;
      }
    }
    return found;
  }

  private static Action outline(CommandBuilder b, String sql) {
    if (b.accepts("CREATE")) {
      Action.Head head = Creates.head(b);
      return head == null
          ? new Action.Nothing()
          : new Action.CreateRelation(head, List.of(), List.of(), false);
    } else if (b.accepts("ALTER TABLE", "ALTER VIEW")) {
      b.accepts("IF EXISTS");
      b.accepts("ONLY");
      return new Action.Alter(ObjectKind.TABLE, b.name(), true, List.of());
    } else if (b.accepts("INSERT INTO", "COPY")) {
      return new Action.Copy(b.name(), List.of(), List.of());
    }
    return new Action.Opaque("a statement that cannot be read", CommandBuilder.wordsOf(sql));
  }

  private static @Nullable Action action(CommandBuilder b) {
    Parser p = b.parser;
    if (b.accepts("CREATE") || (p.atWord("REPLACE") && p.kind(1) == TABLE)) {
      return Creates.create(b);
    } else if (b.accepts("ALTER")) {
      return Alters.alter(b);
    } else if (b.accepts("DROP")) {
      return Alters.drop(b);
    } else if (b.accepts("TRUNCATE")) {
      return truncate(b);
    } else if (b.accepts("REFRESH MATERIALIZED VIEW")) {
      b.accepts("CONCURRENTLY");
      return new Action.Refresh(b.name(), Creates.withRows(b));
    } else if (b.accepts(PASSED_OVER)) {
      return b.passOver();
    } else if (b.accepts("CACHE TABLE", "CACHE LAZY TABLE")) {
      return Creates.cache(b);
    } else if (b.accepts("COPY")) {
      return Copies.copy(b);
    }
    if (p.has(Syntax.PSQL_SCRIPTS) && b.accepts("DECLARE")) {
      while (!p.accept(FOR)) {
        b.skipTerm();
      }
      b.add(Queries.query(p));
      return new Action.Opaque("DECLARE", Set.of());
    }
    String opaque =
        b.acceptAny(
            "DO",
            "CALL",
            "EXECUTE",
            "PREPARE",
            "IMPORT FOREIGN SCHEMA",
            "LOAD DATA",
            "SHOW",
            "DESCRIBE",
            "DESC",
            "DECLARE",
            "FETCH",
            "CLOSE",
            "RESTORE");
    if (opaque != null) {
      return new Action.Opaque(opaque, b.words());
    }
    Action transaction = transaction(b);
    return transaction != null
        ? transaction
        : p.at(SELECT) ? Settings.call(b) : Settings.setting(b);
  }

  private static Action truncate(CommandBuilder b) {
    Parser p = b.parser;
    p.accept(TABLE);
    p.accept(ONLY);
    SqlNodeList names = p.list(Names::qualified);
    if (p.at(PARTITION)) {
      b.add(Inserts.deletion(names.get(0), Inserts.partition(p)));
      return new Action.Writes("TRUNCATE", CommandBuilder.name(names.get(0)), false);
    }
    boolean restart = b.accepts("RESTART IDENTITY");
    b.accepts("CONTINUE IDENTITY");
    return new Action.Truncate(CommandBuilder.names(names), restart, b.cascade());
  }

  private static @Nullable Action transaction(CommandBuilder b) {
    Parser p = b.parser;
    String verb =
        b.acceptAny(
            "BEGIN", "START TRANSACTION", "COMMIT", "END", "ROLLBACK", "ABORT", "SAVEPOINT");
    if (verb == null) {
      return null;
    }
    b.accepts("WORK", "TRANSACTION");
    boolean named = verb.equals("SAVEPOINT") || b.accepts("TO SAVEPOINT", "TO");
    String savepoint = named ? Names.simple(p).getSimple() : null;
    Action.Step step =
        switch (verb) {
          case "COMMIT", "END" -> Action.Step.COMMIT;
          case "ROLLBACK", "ABORT" -> Action.Step.ROLLBACK;
          case "SAVEPOINT" -> Action.Step.SAVEPOINT;
          default -> Action.Step.BEGIN;
        };
    if (step == Action.Step.BEGIN && b.accepts("ISOLATION", "READ", "DEFERRABLE", "NOT")) {
      b.passOver();
    }
    b.accepts("AND NO CHAIN");
    return new Action.Transaction(step, savepoint);
  }
}
