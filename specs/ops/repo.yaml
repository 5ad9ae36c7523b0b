openapi: 3.0.3
info:
  title: Repository
  version: 1.1.0
  description: Read access to the main branch of the monorepo. Every commit is deployed.
servers:
  - url: http://127.0.0.1:8000
paths:
  /repo/commits:
    get:
      operationId: listCommits
      summary: List commits
      description: Returns commits, newest first. Each is deployed within about five minutes.
      parameters:
        - name: path
          in: query
          description: Only commits that changed this file or folder.
          schema: { type: string }
        - name: since
          in: query
          description: Only commits made at or after this time.
          schema: { type: string, format: date-time }
        - name: until
          in: query
          description: Only commits made before this time.
          schema: { type: string, format: date-time }
        - name: page
          in: query
          description: Page number, starting from 1.
          schema: { type: integer, minimum: 1, default: 1 }
        - name: per_page
          in: query
          schema: { type: integer, minimum: 1, maximum: 100, default: 30 }
      responses:
        "200":
          description: One page of commits.
          headers:
            X-Total-Count:
              schema: { type: integer }
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/Commit" }
  /repo/commits/{sha}:
    get:
      operationId: getCommit
      summary: Get a commit
      parameters:
        - $ref: "#/components/parameters/Sha"
      responses:
        "200":
          description: The commit.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Commit" }
        "404": { $ref: "#/components/responses/NotFound" }
  /repo/commits/{sha}/files:
    get:
      operationId: listCommitFiles
      summary: List the files that a commit changed
      parameters:
        - $ref: "#/components/parameters/Sha"
      responses:
        "200":
          description: The changed files, each with its diff.
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/ChangedFile" }
        "404": { $ref: "#/components/responses/NotFound" }
  /repo/tree:
    get:
      operationId: listRepoFiles
      summary: List the files of the repository
      description: Lists every file under a folder, at any depth.
      parameters:
        - name: path
          in: query
          description: Path of the folder. Defaults to the whole repository.
          schema: { type: string }
      responses:
        "200":
          description: The files, by path.
          content:
            application/json:
              schema:
                type: array
                items: { $ref: "#/components/schemas/TreeEntry" }
        "404": { $ref: "#/components/responses/NotFound" }
  /repo/files/{path}:
    get:
      operationId: readRepoFile
      summary: Read a file of the repository
      parameters:
        - name: path
          in: path
          required: true
          description: Path of the file, relative to the root of the repository.
          schema: { type: string }
          example: services/checkout/pricing.py
        - name: ref
          in: query
          description: SHA of the commit to read at. Defaults to the latest.
          schema: { type: string }
      responses:
        "200":
          description: The file.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/File" }
        "404": { $ref: "#/components/responses/NotFound" }
components:
  parameters:
    Sha:
      name: sha
      in: path
      required: true
      description: SHA of the commit, or its first seven characters.
      schema: { type: string }
  responses:
    NotFound:
      description: Not found.
      content:
        application/json:
          schema:
            type: object
            required: [detail]
            properties:
              detail: { type: string }
  schemas:
    Commit:
      type: object
      required: [sha, message, author, committed_at]
      properties:
        sha: { type: string }
        message: { type: string }
        author: { type: string }
        committed_at: { type: string, format: date-time }
        html_url: { type: string }
    ChangedFile:
      type: object
      required: [path, status, additions, deletions, patch]
      properties:
        path: { type: string }
        status: { type: string, enum: [added, modified] }
        additions: { type: integer }
        deletions: { type: integer }
        patch: { type: string, description: A unified diff. }
    TreeEntry:
      type: object
      required: [path, size]
      properties:
        path: { type: string }
        size: { type: integer, description: In bytes. }
    File:
      type: object
      required: [path, size, encoding, content]
      properties:
        path: { type: string }
        size: { type: integer, description: In bytes. }
        encoding: { type: string, enum: [base64] }
        content: { type: string, format: byte }
