package dev.aragonite.dsl;

import dev.aragonite.analysis.Profile;
import dev.aragonite.analysis.RuleSet;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.catalog.TemporaryViews;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.jdbc.AragoniteConnection;
import dev.aragonite.plan.LocalRelation;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.tree.Origin;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Util;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * Where datasets come from: a connection's catalog, SQL, or Java records. Plans are analysed in
 * Spark's profile, with the connection's functions, conformance and case sensitivity.
 */
@API(status = API.Status.STABLE)
public final class Session {
  private final AragoniteConnection connection;
  private final TemporaryViews views;
  private final UnaryOperator<RuleSet> rules;

  private Session(
      AragoniteConnection connection, TemporaryViews views, UnaryOperator<RuleSet> rules) {
    this.connection = connection;
    this.views = views;
    this.rules = rules;
  }

  /** A session on a {@code jdbc:aragonite:} connection, which stays the caller's to close. */
  public static Session on(Connection connection) throws SQLException {
    if (!connection.isWrapperFor(AragoniteConnection.class)) {
      throw new IllegalArgumentException("A session needs a jdbc:aragonite: connection");
    }
    AragoniteConnection aragonite = connection.unwrap(AragoniteConnection.class);
    return new Session(aragonite, aragonite.temporaryViews(), UnaryOperator.identity());
  }

  /** A session with temporary views of its own, which shares this one's global views. */
  public Session newSession() {
    return new Session(connection, views.newSession(), rules);
  }

  /** This session with other rules or checks in its analyzer. */
  public Session withRules(UnaryOperator<RuleSet> change) {
    return new Session(connection, views, standard -> change.apply(rules.apply(standard)));
  }

  /** A table or a view. Dots part a qualified name, and back-ticks protect them. */
  public Dataset<Row> table(String name) {
    return start(
        converter(), new UnresolvedRelation(Origin.NONE, UnresolvedAttribute.parse(name).parts()));
  }

  /**
   * A query in the connection's dialect. DML is run at once, and the dataset holds its row count.
   */
  public Dataset<Row> sql(String text) {
    QueryConverter converter = converter();
    SqlNode statement = connection.parse(text);
    LogicalPlan plan = converter.translate(statement);
    if (!statement.isA(SqlKind.DML)) {
      return start(converter, plan);
    }
    AnalyzedQuery change = converter.analyze(plan);
    List<@Nullable Object[]> count = new ArrayList<>();
    run(change, count::add);
    return start(converter, new LocalRelation(change.rowType(), count, converter.types()));
  }

  /** The records as rows, with a column for each component. They are copied now. */
  public <T extends java.lang.Record> Dataset<T> createDataset(
      List<? extends T> records, Class<T> type) {
    QueryConverter converter = converter();
    return start(converter, RecordRows.of(records, type, converter.types())).as(type);
  }

  /** All the rows of one or more datasets, whose columns are matched by position. */
  public <T> Dataset<T> union(List<Dataset<T>> datasets) {
    if (datasets.isEmpty()) {
      throw new IllegalArgumentException("A union needs at least one dataset");
    }
    return datasets.get(0).combine(SetOperation.Kind.UNION, true, Util.skip(datasets));
  }

  /** Drops a temporary view, and tells whether there was one. */
  public boolean dropTempView(String name) {
    return views.drop(name, false, resolver());
  }

  /** Drops a global temporary view, and tells whether there was one. */
  public boolean dropGlobalTempView(String name) {
    return views.drop(name, true, resolver());
  }

  void putView(String name, LogicalPlan plan, boolean isGlobal) {
    views.put(name, plan, isGlobal, resolver());
  }

  Resolver resolver() {
    return Resolver.of(connection.config().caseSensitive());
  }

  AragoniteConnection connection() {
    return connection;
  }

  /** A converter for the catalog as it is now. */
  QueryConverter converter() {
    return connection.converter().toBuilder()
        .borrow(Profile.SPARK)
        .temporaryViews(views)
        .rules(rules)
        .build();
  }

  void run(AnalyzedQuery query, Consumer<@Nullable Object[]> action) {
    try {
      connection.run(query, action);
    } catch (SQLException e) {
      throw e.getCause() instanceof AnalysisException refusal ? refusal : new DatasetException(e);
    }
  }

  private Dataset<Row> start(QueryConverter converter, LogicalPlan plan) {
    return new Dataset<>(Step.first(this, converter, plan), Row.class);
  }
}
