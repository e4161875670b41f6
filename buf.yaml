version: v2
modules:
  - path: api
    lint:
      use: [STANDARD]
      # FeedStream is Feed as a stream, and shares its messages.
      except: [RPC_REQUEST_RESPONSE_UNIQUE, RPC_REQUEST_STANDARD_NAME, RPC_RESPONSE_STANDARD_NAME]
  - path: internal/server/ledger
    lint:
      use: [BASIC]
      except: [PACKAGE_DIRECTORY_MATCH]
breaking:
  use: [FILE]
