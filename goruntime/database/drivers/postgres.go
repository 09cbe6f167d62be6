package drivers

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

type postgresDriver struct{}

func (postgresDriver) Pool(address string) (*sql.DB, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// The error itself repeats the URL.
		if cause := errors.Unwrap(err); cause != nil {
			return nil, fmt.Errorf("a parameter of its URL is wrong: %w", cause)
		}
		return nil, errors.New("a parameter of its URL is wrong")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = 5 * time.Second
	}
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "cqlgen"
	}
	return stdlib.OpenDB(*config), nil
}

func (postgresDriver) Describe(ctx context.Context, conn any, statement string) ([]string, error) {
	wrapper, ok := conn.(*stdlib.Conn)
	if !ok {
		return nil, fmt.Errorf("%T is not a connection to PostgreSQL", conn)
	}
	description, err := wrapper.Conn().PgConn().Prepare(ctx, "", statement, nil)
	if err != nil {
		return nil, err
	}
	names := make([]string, len(description.Fields))
	for i, field := range description.Fields {
		names[i] = field.Name
	}
	return names, nil
}

func (postgresDriver) Cause(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Message
	}
	if network, ok := errors.AsType[*net.OpError](err); ok {
		return network.Err.Error()
	}
	return err.Error()
}
