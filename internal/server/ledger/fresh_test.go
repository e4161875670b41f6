package ledger

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
)

// It covers the API too, which the ledger imports. Comments are not compared.
func TestTheGeneratedCodeIsFresh(t *testing.T) {
	if _, err := exec.LookPath("protoc"); err != nil {
		t.Skip("protoc is not installed")
	}
	const api = "../../../api"
	files, err := filepath.Glob(api + "/throng/*/*.proto")
	if err != nil || len(files) == 0 {
		t.Fatalf("no .proto files in %s: %v", api, err)
	}
	files = append(files, "ledger.proto")
	out := filepath.Join(t.TempDir(), "set")
	if said, err := exec.CommandContext(t.Context(), "protoc", append([]string{"-I" + api, "-I.", "-o" + out}, files...)...).CombinedOutput(); err != nil {
		t.Fatalf("protoc: %v\n%s", err, said)
	}
	data, err := os.ReadFile(out)
	if err != nil {
		t.Fatal(err)
	}
	var set descriptorpb.FileDescriptorSet
	if err := proto.Unmarshal(data, &set); err != nil || len(set.File) != len(files) {
		t.Fatalf("protoc described %d of %d files: %v", len(set.File), len(files), err)
	}
	for _, want := range set.File {
		got, err := protoregistry.GlobalFiles.FindFileByPath(want.GetName())
		if err != nil || !proto.Equal(protodesc.ToFileDescriptorProto(got), want) {
			t.Errorf("the Go code of %s is out of date: run tools/proto/generate", want.GetName())
		}
	}
}
