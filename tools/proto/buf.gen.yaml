version: v2
plugins:
  - local: protoc-gen-go
    out: .
    opt: module=github.com/throng/throng
  - local: protoc-gen-connect-go
    out: .
    opt: [module=github.com/throng/throng, simple]
