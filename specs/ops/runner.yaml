openapi: 3.0.3
info:
  title: Command Runner
  version: 0.9.0
  description: >-
    Runs diagnostic commands on production hosts. The example backend only simulates this:
    it answers from canned output and never starts a process.
servers:
  - url: http://127.0.0.1:8000
paths:
  /commands:
    post:
      operationId: runCommand
      summary: Run a command on a host
      description: Waits for the command to finish, and returns its exit code and output.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [host, command]
              properties:
                host:
                  type: string
                  description: Name of the host, as in the logs.
                  example: checkout-1
                command:
                  type: string
                  description: The command line to run.
                  example: df -h
                timeout_ms:
                  type: integer
                  minimum: 100
                  maximum: 60000
                  default: 10000
                  description: How long to wait, in milliseconds.
                max_output_bytes:
                  type: integer
                  minimum: 1
                  maximum: 10000000
                  default: 64000
                  description: Output is cut after this many bytes.
      responses:
        "200":
          description: The command finished, with any exit code.
          content:
            application/json:
              schema:
                type: object
                required: [exit_code, stdout, stderr, truncated, duration_ms]
                properties:
                  exit_code: { type: integer }
                  stdout: { type: string }
                  stderr: { type: string }
                  truncated: { type: boolean }
                  duration_ms: { type: integer }
        "404":
          description: No such host.
          content:
            application/json:
              schema:
                type: object
                required: [detail]
                properties:
                  detail: { type: string }
