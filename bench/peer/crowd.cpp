// Prints the microseconds that DetourCrowd takes for each agent in one update:
// agents on open ground walk to far goals and keep apart, without obstacle avoidance.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

#include "DetourCrowd.h"
#include "DetourNavMeshBuilder.h"

static void need(bool ok, const char* what) {
	if (!ok) {
		std::fprintf(stderr, "DetourCrowd could not %s\n", what);
		std::exit(1);
	}
}

// One square polygon, which is the cheapest ground there is.
static dtNavMesh* openGround(unsigned short side) {
	const unsigned short corners[] = {0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
	const unsigned short polygon[] = {0, 1, 2, 3, 0xffff, 0xffff, 0xffff, 0xffff};
	const unsigned short flags = 1;
	const unsigned char area = 0;
	dtNavMeshCreateParams p = {};
	p.verts = corners, p.vertCount = 4;
	p.polys = polygon, p.polyCount = 1, p.nvp = 4, p.polyFlags = &flags, p.polyAreas = &area;
	p.bmax[0] = p.bmax[2] = side, p.bmax[1] = 1;
	p.walkableHeight = 2, p.walkableRadius = 0.4f, p.walkableClimb = 1, p.cs = p.ch = 1;
	unsigned char* data;
	int size;
	need(dtCreateNavMeshData(&p, &data, &size), "build the mesh");
	dtNavMesh* mesh = dtAllocNavMesh();
	need(dtStatusSucceed(mesh->init(data, size, DT_TILE_FREE_DATA)), "load the mesh");
	return mesh;
}

int main(int argc, char** argv) {
	need(argc == 2, "start: give it the number of agents");
	const int agents = std::atoi(argv[1]), warmUp = 30, updates = 150;
	const float density = 0.25f, side = std::sqrt(agents / density), tick = 1.0f / 30;

	dtCrowd* crowd = dtAllocCrowd();
	need(crowd->init(agents, 0.4f, openGround(static_cast<unsigned short>(std::ceil(side)))), "make the crowd");
	dtCrowdAgentParams a = {};
	a.radius = 0.4f, a.height = 1.8f, a.maxAcceleration = 8, a.maxSpeed = 1.5f;
	a.collisionQueryRange = 2, a.separationWeight = 2, a.updateFlags = DT_CROWD_SEPARATION;

	std::mt19937 dice(1);
	std::uniform_real_distribution<float> anywhere(1, side - 1);
	for (int i = 0; i < agents; i++) {
		const float at[] = {anywhere(dice), 0, anywhere(dice)}, goal[] = {anywhere(dice), 0, anywhere(dice)};
		const int agent = crowd->addAgent(at, &a);
		need(agent >= 0 && crowd->requestMoveTarget(agent, crowd->getAgent(agent)->corridor.getFirstPoly(), goal), "add an agent");
	}

	for (int i = 0; i < warmUp; i++) crowd->update(tick, nullptr);
	const auto start = std::chrono::steady_clock::now();
	for (int i = 0; i < updates; i++) crowd->update(tick, nullptr);
	const std::chrono::duration<double, std::micro> took = std::chrono::steady_clock::now() - start;

	int moving = 0;
	for (int i = 0; i < agents; i++) moving += std::hypot(crowd->getAgent(i)->vel[0], crowd->getAgent(i)->vel[2]) > 0.1f;
	need(moving > agents * 9 / 10, "get the agents moving");
	std::printf("%f\n", took.count() / updates / agents);
}
