#include "learned/dense.h"

#include <gmock/gmock.h>

#include <numeric>

#include "engine/random.h"
#include "learned/model_file.h"
#include "learned/people_model.h"
#include "tests/support/support.h"

namespace trails::test {
namespace {

constexpr std::size_t kDenseInputs = 7;

std::vector<float> normals(std::size_t count, Rng& rng) {
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(rng.normal());
  return values;
}

DenseNetwork randomDense(Rng& rng) {
  DenseNetwork network(kDenseInputs, rng.next());
  for (float& weight : network.weights()) weight += static_cast<float>(0.1 * rng.normal());
  return network;
}

TEST(DenseNetwork, GivesARowTheSameBitsInAnyBatch) {
  Rng rng(1);
  const DenseNetwork network = randomDense(rng);
  const std::vector<float> rows = normals(19 * kDenseInputs, rng);
  DenseNetwork::Pass all;
  DenseNetwork::Pass one;
  network.forward(rows, all);
  for (std::size_t row = 0; row < 19; ++row) {
    network.forward(std::span(rows).subspan(row * kDenseInputs, kDenseInputs), one);
    EXPECT_TRUE(std::ranges::equal(one.row(0), all.row(row))) << row;
  }
}

TEST(DenseNetwork, ItsGradientMatchesFiniteDifferences) {
  Rng rng(2);
  DenseNetwork network = randomDense(rng);
  const std::vector<float> rows = normals(3 * kDenseInputs, rng);
  const std::vector<float> byOutputs = normals(3 * DenseNetwork::kOutputs, rng);
  DenseNetwork::Pass pass;
  const auto loss = [&] {
    network.forward(rows, pass);
    return std::inner_product(byOutputs.begin(), byOutputs.end(), pass.outputs.begin(), 0.0);
  };
  loss();
  const std::vector<float> gradient = network.backward(rows, pass, byOutputs);
  for (std::size_t i = 0; i < gradient.size(); i += 23) {
    constexpr float kStep = 1e-3F;
    float& weight = network.weights()[i];
    weight += kStep;
    const double above = loss();
    weight -= 2 * kStep;
    const double below = loss();
    weight += kStep;
    EXPECT_NEAR(gradient[i], (above - below) / (2 * kStep), 0.05) << i;
  }
}

TEST(PolicyFile, TheFirstVersionOpensWhole) {
  const std::string stored = contents(sourcePath("tests/fixtures/v3/response.policy"));
  const Policy policy = decodePolicy(stored, "policy");
  EXPECT_TRUE(policy.honest);
  EXPECT_EQ(encode(policy), stored);
}

TEST(PolicyFile, OneWhosePartsDoNotFitIsRefused) {
  Policy misfit = Policy::untrained(false, 1);
  misfit.value = DenseNetwork(3, 1);
  EXPECT_THAT(inputErrorOf([&] { decodePolicy(encode(misfit), "my.policy"); }),
              testing::HasSubstr("my.policy: the policy is corrupt"));
  EXPECT_THAT(inputErrorOf([] { loadPolicy(sourcePath("tests/fixtures/v2/people.model")); }),
              testing::HasSubstr("of kind \"people\""));
}

TEST(ModelFile, TheThirdVersionOpensWholeWithItsPolicies) {
  const std::string stored = contents(sourcePath("tests/fixtures/v3/people.model"));
  const PeopleModel model = decodePeopleModel(stored, "model");
  EXPECT_EQ(model.policies.size(), 2U);
  EXPECT_EQ(encode(model), stored);
}

}  // namespace
}  // namespace trails::test
