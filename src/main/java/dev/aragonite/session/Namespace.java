package dev.aragonite.session;

import dev.aragonite.database.DatabaseSchema;
import dev.aragonite.expression.Resolver;
import java.util.List;
import java.util.Set;
import org.apache.calcite.adapter.jdbc.JdbcCatalogSchema;
import org.apache.calcite.adapter.jdbc.JdbcSchema;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.Schema;
import org.jspecify.annotations.Nullable;

/** What a session has defined in one schema, or as temporary. */
final class Namespace {
  /** A type, with what a column of it takes on. */
  record OwnType(RelDataType type, @Nullable Set<String> labels, @Nullable TableShape domain) {}

  final List<String> path;
  final Names<Relation> relations = new Names<>();
  final Names<OwnType> types = new Names<>();
  final Names<Counter> sequences = new Names<>();
  final Names<List<OwnFunction>> functions = new Names<>();
  final Names<OwnTable> indexes = new Names<>();

  /** Where Calcite is shown the relations, for listing them; null if they are temporary. */
  private volatile @Nullable CalciteSchema mirror;

  private final boolean isDatabase;

  Namespace(List<String> path, @Nullable CalciteSchema mirror, boolean isDatabase) {
    this.isDatabase = isDatabase;
    this.path = path;
    this.mirror = mirror;
  }

  Namespace mountedOn(CalciteSchema schema) {
    mirror = schema;
    return this;
  }

  boolean isTemporary() {
    return mirror == null;
  }

  /** Gives a name to a relation, or with null takes it away. */
  void put(String name, @Nullable Relation relation, Journal journal) {
    Relation old = relations.get(name, Resolver.CASE_SENSITIVE);
    journal.change(() -> show(name, relation), () -> show(name, old));
    relations.put(name, relation, journal);
  }

  private void show(String name, @Nullable Relation relation) {
    if (mirror == null || isDatabase()) {
      return;
    } else if (relation != null) {
      mirror.add(name, relation);
    } else {
      mirror.removeTable(name);
    }
  }

  boolean isDatabase() {
    return isDatabase;
  }

  static boolean isDatabase(Schema schema) {
    return schema instanceof JdbcSchema
        || schema instanceof JdbcCatalogSchema
        || schema instanceof DatabaseSchema;
  }
}
