package cqlgen.runtime.storm;

import cqlgen.runtime.database.Database;
import cqlgen.runtime.database.Statement;
import cqlgen.runtime.format.Schema;
import cqlgen.runtime.operator.Operator;
import cqlgen.runtime.operator.Output;
import cqlgen.runtime.operator.Pairing;
import cqlgen.runtime.operator.SqlStatement;
import cqlgen.runtime.operator.WriteSQL;

/** Commits a statement for each event. It has one task, so writes keep their order. */
public final class WriteSQLBolt<I, R, O> extends SqlBolt<I, R, O> {
  private static final long serialVersionUID = 1L;

  public WriteSQLBolt(
      String id, Schema<O> schema, SqlStatement<I, R> statement, Pairing<I, R, O> pairing) {
    super(id, schema, statement, pairing);
  }

  @Override
  Statement prepareOn(Database connection) {
    return statement.prepareWrite(connection, query.place());
  }

  @Override
  Operator operator(Output<O> out) {
    return new WriteSQL<>(statement, connect(), pairing, out);
  }
}
