#include "isa/decode.h"

#include "isa/decoder.h"

#include <stdio.h>
#include <string.h>

/// The generations spell the same operation in several ways. These rules, in
/// order, lead to the one spelling that the families know.
static const char *const respellings[][2] = {
    {"v_dual_", "v_"},
    {"_nc_", "_"},
    {"_num_", "_"},
    {"_not0", "n1"},
    {"_not1", "n2"},
    {"_dx9_zero", "_legacy"},
    {"s_add_co_ci", "s_addc"},
    {"s_sub_co_ci", "s_subb"},
    {"s_add_co", "s_add"},
    {"s_addk_co", "s_addk"},
    {"s_sub_co", "s_sub"},
    {"s_ff1_", "s_ctz_"},
    {"s_flbit_i32_b", "s_clz_i32_u"},
    {"s_flbit_i32", "s_cls_i32"},
    {"v_add_co_ci", "v_addc_co"},
    {"v_sub_co_ci", "v_subb_co"},
    {"v_subrev_co_ci", "v_subbrev_co"},
    {"v_ffbh_u32", "v_clz_i32_u32"},
    {"v_ffbh_i32", "v_cls_i32"},
    {"v_ffbl_b32", "v_ctz_i32_b32"},
    {"v_accvgpr_mov", "v_mov"},
    {"v_accvgpr_read", "v_mov"},
    {"v_accvgpr_write", "v_mov"},
    {"_fmaak_", "_fma_"},
    {"_fmamk_", "_fma_"},
    {"_madak_", "_mad_"},
    {"_madmk_", "_mad_"},
    {"_rcp_iflag_", "_rcp_"},
    {"_cvt_flr_", "_cvt_floor_"},
    {"_cvt_rpi_", "_cvt_nearest_"},
    {"_pknorm_", "_pk_norm_"},
    {"_pkrtz_", "_pk_rtz_"},
    {"ds_read2st64", "ds_load_2addr_stride64"},
    {"ds_read2", "ds_load_2addr"},
    {"ds_read", "ds_load"},
    {"ds_write2st64", "ds_store_2addr_stride64"},
    {"ds_write2", "ds_store_2addr"},
    {"ds_write", "ds_store"},
    {"ds_wrxchg_", "ds_swap_"},
    {"ds_storexchg_", "ds_swap_"},
    {"ds_cmpstore_", "ds_cmpswap_"},
};

static void refuse_leftovers(Decoder *decoder) {
  const Statement *statement = &decoder->statement;
  for (unsigned i = 0; i < statement->modifier_count; ++i) {
    const Modifier *modifier = &statement->modifiers[i];
    if (!modifier->taken) {
      // An unknown operand shifts the others, so it is the better reason.
      snprintf(decoder->refusal, TEXT_SIZE, "unknown operand or modifier %s", modifier->name);
      return;
    }
  }
  if (decoder->next_operand < statement->operand_count)
    refuse(decoder, "unknown operand %s", peek_token(decoder)->text);
}

static void decode_statement(Decoder *decoder, const char *text) {
  decoder->next_operand = 0;
  if (!parse_statement(text, &decoder->statement)) {
    refuse(decoder, "unknown syntax");
    return;
  }
  for (size_t i = 0; i < LENGTH(respellings); ++i)
    rewrite(decoder->statement.mnemonic, respellings[i][0], respellings[i][1]);

  if (decode_control(decoder) || decode_hardware_state(decoder) || decode_cross_lane(decoder) ||
      decode_matrix(decoder) || decode_memory(decoder) || decode_scalar(decoder) ||
      decode_vector(decoder))
    refuse_leftovers(decoder);
  else
    refuse(decoder, "unknown opcode %.*s", (int)strcspn(text, " "), text);
}

bool decode(const Target *target, unsigned lanes, const char *text, Instruction *instruction,
            char refusal[TEXT_SIZE]) {
  static const char dual_separator[] = " :: ";
  Decoder decoder = {
      .target = target, .lanes = lanes, .instruction = instruction, .refusal = refusal};
  refusal[0] = '\0';
  const char *second = strstr(text, dual_separator);
  if (second) {
    char first[TEXT_SIZE];
    snprintf(first, sizeof(first), "%.*s", (int)(second - text), text);
    decode_statement(&decoder, first);
    text = second + strlen(dual_separator);
  }
  decode_statement(&decoder, text);
  return refusal[0] == '\0';
}
