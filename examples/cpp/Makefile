# Needs g++, pkg-config, libgrpc++-dev, libprotobuf-dev, protobuf-compiler and protobuf-compiler-grpc.
API ?= ../../api
OUT ?= build
CXXFLAGS ?= -O0
FLAGS := -std=c++17 -I$(OUT) $(shell pkg-config --cflags grpc++ protobuf)
GENERATED := $(addprefix $(OUT)/throng/v1/,service.grpc.pb.o service.pb.o inputs.pb.o frames.pb.o)

$(OUT)/client: $(GENERATED) $(OUT)/main.o
	$(CXX) $(LDFLAGS) -o $@ $^ $(shell pkg-config --libs grpc++ protobuf)

$(OUT)/main.o: main.cc $(OUT)/generated
	$(CXX) $(FLAGS) $(CXXFLAGS) -Wall -c -o $@ $<

$(GENERATED): $(OUT)/generated
	$(CXX) $(FLAGS) $(CXXFLAGS) -c -o $@ $(@:.o=.cc)

$(OUT)/generated: $(wildcard $(API)/throng/v1/*.proto)
	mkdir -p $(OUT)
	protoc -I$(API) --cpp_out=$(OUT) --grpc_out=$(OUT) --plugin=protoc-gen-grpc="$$(command -v grpc_cpp_plugin)" $^
	touch $@
