#include "learned/model_file.h"
#include "learned/people_model.h"

/// The input is tried as a file, and also sealed with a true checksum so that it reaches cereal.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace trails;
  const std::string bytes(data, size);
  const std::size_t envelope = sealModel({"people", 1}, "").size();
  const std::string inside = bytes.substr(std::min(size, envelope));
  for (const std::string& file :
       {bytes, sealModel({"people", 1}, inside), sealModel({"people", 3}, inside)}) {
    try {
      const PeopleModel model = decodePeopleModel(file, "fuzz");
      for (const Network* network : {&model.accept, &model.transfer, &model.goal})
        network->predict(Features());
    } catch (const InputError&) {
      continue;
    }
  }
  try {
    const Policy policy = decodePolicy(sealModel({"policy", 1}, inside), "fuzz");
    DenseNetwork::Pass pass;
    policy.value.forward(std::vector<float>(Policy::kPositionInputs), pass);
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
