// Usage: node validate.js FILE.glb...
// Fails on any error or warning of Khronos's validator, and if no file is named.
const fs = require("fs");
const validator = require("gltf-validator");

async function main(files) {
  let faults = 0;
  for (const file of files) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
    for (const issue of issues.messages.filter((issue) => issue.severity <= 1)) {
      console.error(`${file}: ${issue.pointer ?? ""}: ${issue.message} [${issue.code}]`);
    }
    faults += issues.numErrors + issues.numWarnings;
  }
  console.log(`${files.length} files, ${faults} errors and warnings`);
  return files.length > 0 && faults === 0;
}

main(process.argv.slice(2)).then((passed) => process.exit(passed ? 0 : 1));
