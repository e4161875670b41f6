// A game that owns movement and damage, in Unreal's units. Throng only decides what the wolf wants.
#include <grpcpp/grpcpp.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <stdexcept>
#include <string>

#include "throng/v1/service.grpc.pb.h"

namespace api = throng::v1;
using Stub = api::WorldService::Stub;

// As in Unreal: centimetres, left-handed, with X forward, Y to the right and Z up.
struct FVector {
  double X, Y, Z;
};

// Throng has metres, and is right-handed with Y up. Swapping two axes also changes the hand, so no sign changes.
FVector ToUnreal(const api::Vec3& v) { return {v.x() * 100, v.z() * 100, v.y() * 100}; }

api::Vec3 ToThrong(FVector v) {
  api::Vec3 out;
  out.set_x(v.X / 100);
  out.set_y(v.Z / 100);
  out.set_z(v.Y / 100);
  return out;
}

// Unreal's yaw is in degrees, from +X toward +Y.
double Yaw(FVector facing) { return std::atan2(facing.Y, facing.X) * 180 / M_PI; }

void Expect(bool ok, const std::string& otherwise) {
  if (!ok) throw std::runtime_error(otherwise);
}

template <class Request, class Response>
Response Call(Stub& stub, grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
              const Request& request) {
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(30));
  if (const char* token = std::getenv("THRONG_TOKEN")) context.AddMetadata("authorization", std::string("Bearer ") + token);
  Response response;
  grpc::Status status = (stub.*method)(&context, request, &response);
  Expect(status.ok(), status.error_message());
  return response;
}

constexpr int kTickRate = 30;
constexpr double kArmour = 0.75;  // the share of a bite that it stops

void Play(Stub& stub, const std::string& world) {
  api::StepRequest next;  // gathers the inputs of the coming tick
  auto step = [&] {
    next.set_world(world);
    api::StepResponse response = Call(stub, &Stub::Step, next);
    for (const auto& failure : response.failures()) throw std::runtime_error(failure.message());
    next.Clear();
    return response;
  };
  auto hit = [&](uint64_t who, uint64_t by, double damage) {
    api::Hit* input = next.add_inputs()->mutable_hit();
    input->set_who(who);
    input->set_by(by);
    input->set_damage(damage);
  };

  FVector wolf_at{0, 0, 0}, ada_at{0, 800, 0};
  api::Spawn* spawn = next.add_inputs()->mutable_spawn();
  spawn->set_role("Wolf");
  spawn->set_host_moved(true);
  *spawn->mutable_at() = ToThrong(wolf_at);
  api::AddPlayer* player = next.add_inputs()->mutable_add_player();
  player->set_name("ada");
  *player->mutable_at() = ToThrong(ada_at);
  const api::StepResponse first = step();
  const uint64_t wolf = first.spawned(0).ids(0), ada = first.spawned(1).ids(0);

  hit(wolf, ada, 5);  // an arrow
  double yaw = 0, health = 100, dealt = 0;
  for (int tick = 0; tick < 10 * kTickRate && health == 100; tick++) {
    const api::Frame frame = step().frame();
    for (const auto& intent : frame.intents()) {
      // A real game hands intent.goal() to its navmesh. Here nothing is in the way.
      FVector velocity = ToUnreal(intent.velocity());
      wolf_at.X += velocity.X / kTickRate;
      wolf_at.Y += velocity.Y / kTickRate;
      FVector facing = intent.has_facing() ? ToUnreal(intent.facing()) : velocity;
      api::Place* place = next.add_inputs()->mutable_place();
      place->set_who(intent.id());
      *place->mutable_at() = ToThrong(wolf_at);
      if (facing.X != 0 || facing.Y != 0) {
        yaw = Yaw(facing);
        *place->mutable_facing() = ToThrong(facing);
      }
    }
    for (const auto& event : frame.events()) {
      if (event.kind() != "strike" || event.who() != ada) continue;
      double amount = event.fields().fields().at("amount").number_value();
      dealt = amount * (1 - kArmour);
      hit(ada, event.other(), dealt);
      std::printf("the wolf bites for %.1f from X=%.0f Y=%.0f cm, at yaw %.0f\n", amount, wolf_at.X, wolf_at.Y, yaw);
    }
    for (const auto& move : frame.moves()) {
      if (move.id() == ada) health = move.health();
    }
  }
  std::printf("her armour lets %.1f through, and ada has %.1f left\n", dealt, health);
  Expect(dealt > 0, "the wolf never bit");
  Expect(std::abs(100 - dealt - health) < 0.01, "ada did not lose just what the host dealt");
  Expect(wolf_at.Y > 400 && std::abs(yaw - 90) < 30, "the wolf did not run at ada, along +Y");
}

int main(int argc, char** argv) try {
  const std::string url = argc == 2 ? argv[1] : "", scheme = "http://";
  if (url.rfind(scheme, 0) != 0) {
    std::fprintf(stderr, "usage: client http://HOST:PORT\n");
    return 2;
  }
  grpc::ChannelArguments arguments;
  arguments.SetMaxReceiveMessageSize(-1);  // a whole frame of a large world is over the default of 4 MiB
  auto stub = api::WorldService::NewStub(
      grpc::CreateCustomChannel(url.substr(scheme.size()), grpc::InsecureChannelCredentials(), arguments));

  api::CreateWorldRequest create;
  create.set_world("cpp-" + std::to_string(std::random_device()()));
  create.set_stepped(true);
  create.mutable_config()->set_tick_rate(kTickRate);
  create.mutable_config()->set_host_damage(true);
  Call(*stub, &Stub::CreateWorld, create);

  api::DeleteWorldRequest remove;
  remove.set_world(create.world());
  int status = 0;
  try {
    Play(*stub, create.world());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    status = 1;
  }
  Call(*stub, &Stub::DeleteWorld, remove);
  return status;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
